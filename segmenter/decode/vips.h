#include <stdlib.h>
#include <vips/vips.h>

// Each function returns NULL, or libvips's message for the caller to g_free.
char *bw_start(void);
char *bw_measure(const void *file, size_t size, int *width, int *height, int *profiled);
char *bw_shrink(const void *file, size_t size, int side, int profiled, void **rgba, int *width, int *height);
char *bw_encode(const void *rgba, int width, int height, int opaque, void **file, size_t *size);
