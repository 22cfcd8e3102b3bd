/* A rectangle of work, checked and ready for a kernel. Little-endian hosts only. */
#ifndef BLIT_H
#define BLIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))
#define HAS_X86 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define HAS_NEON 1
#endif

/* Kernels are written once, with flags, and rely on inlining to become one loop for each case. */
#ifdef __GNUC__
#define INLINE static inline __attribute__((always_inline))
#define NEEDS(features) __attribute__((target(features)))
#else
#define INLINE static __forceinline
#define NEEDS(features)
#endif

enum { MAX_ENTRIES = 4096, CURVE_ENCODE = 256, CURVE_LENGTH = 256 + 65536 };

/* As in layouts.py. */
typedef struct {
    const char *name;
    int size, shifts[3], depths[3];
    bool big_endian;
} Layout;

typedef struct {
    uint8_t *data;
    ptrdiff_t pitch;
} Plane;

typedef enum { FADE, CROSSFADE, TABLES, EXPAND } Operation;

typedef struct {
    Operation operation;
    const Layout *layout;
    Plane out, a, b; /* b is a again unless the blit is a crossfade */
    size_t width, height;
    int source_size; /* bytes in a pixel of a */
    bool stream;     /* store past the cache */

    unsigned weight; /* 0 to 255 */
    uint32_t color;  /* as a pixel, before any byte swap */
    bool dither;
    size_t x, y;               /* where the first pixel lies in the dither pattern */
    const uint16_t *curves[2]; /* as in light.py, for red and blue and for green; or NULL */

    uint8_t (*tables)[256]; /* for the channels from the lowest bits up */
    const uint32_t *palette; /* as stored: `entries` pixels, then black up to index max(entries, 255) */
    size_t entries;
} Blit;

typedef void Kernel(const Blit *);
Kernel mix_scalar, mix_avx2, mix_avx512, mix_neon;
Kernel tables_scalar, tables_avx2, tables_vbmi, tables_neon;
Kernel expand_scalar, expand_vbmi;

typedef struct {
    const char *name;
    Kernel *mix, *tables, *expand;
} Tier;

extern const Layout LAYOUTS[];         /* ends with a NULL name */
extern const uint16_t THRESHOLDS[8][16]; /* each row twice, so that a load can start at any column */

const Tier *usable_tiers(void); /* fastest first; ends with a NULL name */
void run_rows(const Tier *tier, const Blit *blit, size_t first, size_t count);
uint32_t pack(const Layout *layout, const uint8_t *rgb, unsigned alpha);
void pack_palette(const Layout *layout, const uint8_t *colors, size_t entries, int channels, uint32_t *pixels);

INLINE uint8_t *row_of(Plane plane, size_t y) { return plane.data + (ptrdiff_t)y * plane.pitch; }
INLINE uint32_t swap_bytes(uint32_t word) { return (word >> 8 | word << 8) & 0xFFFF; }

/* Of 3 or 4 bytes, the first that holds a color. */
INLINE int first_color(const Layout *layout) { return layout->shifts[1] / 8 - 1; }

#endif
