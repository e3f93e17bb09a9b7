#include <stdlib.h>
#include <vips/vips.h>

// What a file tells without being decoded.
typedef struct {
	int width, height; // when upright
	void *rgb_profile; // a copy for the caller to g_free, or NULL
	size_t rgb_profile_size;
	gboolean other_profile; // it is CMYK, or grey with a profile
	gboolean names_adobe_rgb;
	gboolean foreign_alpha; // it has transparency, and is CMYK, Lab or floating point
} bw_header;

typedef struct {
	void *bytes; // for the caller to g_free
	int width, height, bands;
} bw_pixels;

const VipsArea *bw_display_p3(void);

// Each function returns NULL, or libvips's message for the caller to g_free.
char *bw_start(void);
char *bw_measure(const void *file, size_t size, bw_header *header);
// bw_shrink leaves RGB in the file's own space, and converts the rest to sRGB.
// With eighth, the file is a JPEG to be decoded at an eighth of its size.
char *bw_shrink(const void *file, size_t size, const bw_header *header, int side, gboolean eighth, bw_pixels *out);
// bw_encode saves three bands as JPEG, and four as WebP.
char *bw_encode(const void *bytes, int width, int height, int bands, void **file, size_t *size);
