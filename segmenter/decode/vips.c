// Wrappers for libvips's variadic calls, which cgo cannot make itself.
#include "vips.h"

#include <string.h>

static void drop_warning(const gchar *domain, GLogLevelFlags level, const gchar *text, gpointer data) {}

// finish frees a call's images and collects its error.
static char *finish(VipsObject *scope, int failed) {
	g_object_unref(scope);
	char *message = vips_error_buffer_copy();
	if (failed)
		return message;
	g_free(message);
	return NULL;
}

static VipsBlob *display_p3;

const VipsArea *bw_display_p3(void) { return &display_p3->area; }

char *bw_start(void) {
	static const char *const loaders[] = {
		"VipsForeignLoadJpeg", "VipsForeignLoadPng", "VipsForeignLoadWebp",
		"VipsForeignLoadNsgif", "VipsForeignLoadTiff", "VipsForeignLoadHeif",
	};
	g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, drop_warning, NULL);
	if (VIPS_INIT("blobworld") || vips_profile_load("p3", &display_p3, NULL))
		return vips_error_buffer_copy();
	vips_operation_block_set("VipsForeignLoad", TRUE);
	for (size_t i = 0; i < G_N_ELEMENTS(loaders); i++)
		vips_operation_block_set(loaders[i], FALSE);
	// A cached operation would outlive the Go memory that it reads.
	vips_cache_set_max(0);
	// Photos are decoded side by side, so threads within one only add overhead.
	vips_concurrency_set(1);
	return NULL;
}

static gboolean field_starts(VipsImage *image, const char *field, const char *prefix) {
	const char *value;
	return vips_image_get_typeof(image, field) && !vips_image_get_string(image, field, &value) && g_str_has_prefix(value, prefix);
}

static void read_space(VipsImage *image, bw_header *header) {
	const void *profile;
	size_t size;
	gboolean embedded = vips_image_get_typeof(image, VIPS_META_ICC_NAME) && !vips_image_get_blob(image, VIPS_META_ICC_NAME, &profile, &size);
	if (image->Type == VIPS_INTERPRETATION_sRGB || image->Type == VIPS_INTERPRETATION_RGB16) {
		if (embedded && size > 0)
			header->rgb_profile = memcpy(g_malloc(header->rgb_profile_size = size), profile, size);
		// A camera set to Adobe RGB embeds no profile, and says so in Exif (DCF 2.0's option file).
		header->names_adobe_rgb = field_starts(image, "exif-ifd4-InteroperabilityIndex", "R03") &&
			field_starts(image, "exif-ifd2-ColorSpace", "65535");
	} else {
		// Editors often leave an RGB profile in a photo that they turn grey.
		header->other_profile = image->Type == VIPS_INTERPRETATION_CMYK || (embedded && vips_icc_is_compatible_profile(image, profile, size));
	}
}

char *bw_measure(const void *file, size_t size, bw_header *header) {
	VipsObject *scope = VIPS_OBJECT(vips_image_new());
	VipsImage **t = (VipsImage **) vips_object_local_array(scope, 1);
	if (!(t[0] = vips_image_new_from_buffer(file, size, "", "access", VIPS_ACCESS_SEQUENTIAL, NULL)))
		return finish(scope, TRUE);
	gboolean turned = vips_image_get_orientation_swap(t[0]);
	header->width = turned ? t[0]->Ysize : t[0]->Xsize;
	header->height = turned ? t[0]->Xsize : t[0]->Ysize;
	read_space(t[0], header);
	header->foreign_alpha = vips_image_hasalpha(t[0]) && (t[0]->Type == VIPS_INTERPRETATION_CMYK ||
		t[0]->Type == VIPS_INTERPRETATION_LABS || t[0]->Type == VIPS_INTERPRETATION_scRGB);
	return finish(scope, FALSE);
}

// load_as_rgba converts colour and alpha apart, for files whose alpha libvips
// 8.14's thumbnail call takes for an ink, or scales to nothing.
static int load_as_rgba(VipsObject *scope, const void *file, size_t size, VipsImage **out) {
	VipsImage **t = (VipsImage **) vips_object_local_array(scope, 6);
	if (!(t[0] = vips_image_new_from_buffer(file, size, "", NULL)))
		return -1;
	int colors = t[0]->Type == VIPS_INTERPRETATION_CMYK ? 4 : 3;
	VipsBandFormat format = t[0]->BandFmt == VIPS_FORMAT_SHORT ? VIPS_FORMAT_USHORT : t[0]->BandFmt;
	double opaque = vips_band_format_isint(format) ? vips_image_get_format_max(format) : 1;
	return vips_extract_band(t[0], &t[1], 0, "n", colors, NULL) ||
		(colors == 4 ? vips_icc_transform(t[1], &t[2], "srgb", "embedded", TRUE, "input_profile", "cmyk", "depth", 8, NULL)
			: vips_colourspace(t[1], &t[2], VIPS_INTERPRETATION_sRGB, NULL)) ||
		vips_extract_band(t[0], &t[3], colors, NULL) ||
		vips_copy(t[3], &t[4], "format", format, NULL) ||
		vips_linear1(t[4], &t[5], 255 / opaque, 0.5, "uchar", TRUE, NULL) ||
		vips_bandjoin2(t[2], t[5], out, NULL);
}

// load_eighth drops the Exif fields, which every later step would copy.
static int load_eighth(VipsObject *scope, const void *file, size_t size, VipsImage **out) {
	VipsImage **t = (VipsImage **) vips_object_local_array(scope, 1);
	if (vips_jpegload_buffer((void *) file, size, &t[0], "shrink", 8, "access", VIPS_ACCESS_SEQUENTIAL, NULL) ||
		vips_copy(t[0], out, NULL))
		return -1;
	char **fields = vips_image_get_fields(*out);
	for (char **field = fields; *field; field++)
		if (g_str_has_prefix(*field, "exif-"))
			vips_image_remove(*out, *field);
	g_strfreev(fields);
	return 0;
}

static int thumbnail(VipsObject *scope, const void *file, size_t size, const bw_header *header, int side, gboolean eighth, VipsImage **out) {
	// Asked to export a file that has no profile, libvips 8.14 shifts its colours
	// (blue to 85, 15, 253): https://github.com/libvips/libvips/issues/3479
	const char *profile = header->other_profile && !header->foreign_alpha ? "srgb" : NULL;
	if (!eighth && !header->foreign_alpha)
		return vips_thumbnail_buffer((void *) file, size, out, side, "height", side, "size", VIPS_SIZE_DOWN, "export_profile", profile, NULL);
	VipsImage **t = (VipsImage **) vips_object_local_array(scope, 1);
	return (eighth ? load_eighth : load_as_rgba)(scope, file, size, &t[0]) ||
		vips_thumbnail_image(t[0], out, side, "height", side, "size", VIPS_SIZE_DOWN, "export_profile", profile, NULL);
}

char *bw_shrink(const void *file, size_t size, const bw_header *header, int side, gboolean eighth, bw_pixels *out) {
	VipsObject *scope = VIPS_OBJECT(vips_image_new());
	VipsImage **t = (VipsImage **) vips_object_local_array(scope, 3);
	size_t length;
	if (thumbnail(scope, file, size, header, side, eighth, &t[0]) ||
		vips_colourspace(t[0], &t[1], VIPS_INTERPRETATION_sRGB, NULL) ||
		vips_cast_uchar(t[1], &t[2], NULL) ||
		!(out->bytes = vips_image_write_to_memory(t[2], &length)))
		return finish(scope, TRUE);
	out->width = t[2]->Xsize;
	out->height = t[2]->Ysize;
	out->bands = t[2]->Bands;
	return finish(scope, FALSE);
}

char *bw_encode(const void *bytes, int width, int height, int bands, void **file, size_t *size) {
	VipsImage *image = vips_image_new_from_memory(bytes, (size_t) bands * width * height, width, height, bands, VIPS_FORMAT_UCHAR);
	if (!image)
		return vips_error_buffer_copy();
	image->Type = VIPS_INTERPRETATION_sRGB;
	return finish(VIPS_OBJECT(image), bands == 4
		? vips_webpsave_buffer(image, file, size, "Q", 85, "effort", 1, "strip", TRUE, NULL)
		: vips_jpegsave_buffer(image, file, size, "Q", 85, "subsample_mode", VIPS_FOREIGN_SUBSAMPLE_OFF, "strip", TRUE, NULL));
}
