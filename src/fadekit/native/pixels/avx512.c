#include "job.h"
#ifdef HAS_X86

#define BITS 512
#define FEATURES NEEDS("avx512f,avx512bw")
#define VECTOR INLINE FEATURES
#include "x86.h"

#include "sweep.h"

#include "mix.h"

FEATURES void mix_avx512(const Job *job) { mix(job); }

#endif
