#include "blit.h"
#ifdef HAS_X86

#define BITS 512
#define FEATURES NEEDS("avx512f,avx512bw")
#define VECTOR INLINE FEATURES
#include "x86.h"

#include "blocks.h"

#include "mix.h"

FEATURES void mix_avx512(const Blit *blit) { mix(blit, false); }

#endif
