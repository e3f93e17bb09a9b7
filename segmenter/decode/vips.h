#include <stdlib.h>
#include <vips/vips.h>

// How a file says what its colours are. One that says nothing is sRGB.
typedef enum { BW_SRGB, BW_PROFILED, BW_ADOBE_RGB, BW_P3 } bw_space;

// What a file tells without being decoded.
typedef struct {
	int width, height; // when upright
	bw_space space;
	gboolean foreign_alpha; // it has transparency, and is CMYK, Lab or floating point
} bw_header;

typedef struct {
	int side;
	gboolean eighth; // the file is a JPEG, to be decoded at an eighth of its size
	bw_space space;
	gboolean foreign_alpha;
} bw_plan;

// Each function returns NULL, or libvips's message for the caller to g_free.
char *bw_start(const void *adobe_rgb, size_t size);
char *bw_measure(const void *file, size_t size, bw_header *header);
char *bw_shrink(const void *file, size_t size, bw_plan plan, void **rgba, int *width, int *height);
char *bw_encode(const void *rgba, int width, int height, int opaque, void **file, size_t *size);
