// The peer of BenchmarkPhoto: libvips's thumbnail call and nothing else, on one
// thread, from the file to sRGB pixels that are not encoded.
//
//	thumbnail SIDE FILE...
#include <stdlib.h>
#include <vips/vips.h>

int main(int argc, char **argv) {
	if (argc < 2 || VIPS_INIT(argv[0]))
		return 2;
	vips_cache_set_max(0);
	vips_concurrency_set(1);
	for (int i = 2; i < argc; i++) {
		VipsImage *image;
		void *pixels;
		size_t size;
		if (vips_thumbnail(argv[i], &image, atoi(argv[1]), "export_profile", "srgb", NULL) ||
			!(pixels = vips_image_write_to_memory(image, &size)))
			vips_error_exit("%s", argv[i]);
		g_free(pixels);
		g_object_unref(image);
	}
	return 0;
}
