// Wrappers for libvips's variadic calls, which cgo cannot make itself.
#include "vips.h"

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

// The profiles of the spaces that files name without embedding them.
static VipsBlob *named_profiles[BW_P3 + 1];

char *bw_start(const void *adobe_rgb, size_t size) {
	static const char *const loaders[] = {
		"VipsForeignLoadJpeg", "VipsForeignLoadPng", "VipsForeignLoadWebp",
		"VipsForeignLoadNsgif", "VipsForeignLoadTiff", "VipsForeignLoadHeif",
	};
	g_log_set_handler("VIPS", G_LOG_LEVEL_WARNING, drop_warning, NULL);
	if (VIPS_INIT("blobworld") || vips_profile_load("p3", &named_profiles[BW_P3], NULL))
		return vips_error_buffer_copy();
	named_profiles[BW_ADOBE_RGB] = vips_blob_copy(adobe_rgb, size);
	vips_operation_block_set("VipsForeignLoad", TRUE);
	for (size_t i = 0; i < G_N_ELEMENTS(loaders); i++)
		vips_operation_block_set(loaders[i], FALSE);
	// A cached operation would outlive the Go memory that it reads.
	vips_cache_set_max(0);
	// Photos are decoded side by side, so threads within one only add overhead.
	vips_concurrency_set(1);
	return NULL;
}

// Editors often leave an RGB profile in a photo that they turn grey.
static gboolean has_usable_profile(VipsImage *image) {
	const void *profile;
	size_t size;
	return vips_image_get_typeof(image, VIPS_META_ICC_NAME) &&
		!vips_image_get_blob(image, VIPS_META_ICC_NAME, &profile, &size) &&
		vips_icc_is_compatible_profile(image, profile, size);
}

static gboolean field_starts(VipsImage *image, const char *field, const char *prefix) {
	const char *value;
	return vips_image_get_typeof(image, field) && !vips_image_get_string(image, field, &value) && g_str_has_prefix(value, prefix);
}

static bw_space space_of(VipsImage *image) {
	if (image->Type == VIPS_INTERPRETATION_CMYK || has_usable_profile(image))
		return BW_PROFILED;
	// A camera set to Adobe RGB embeds no profile, and says so in Exif (DCF 2.0's option file).
	if (field_starts(image, "exif-ifd4-InteroperabilityIndex", "R03") && field_starts(image, "exif-ifd2-ColorSpace", "65535"))
		return BW_ADOBE_RGB;
	return BW_SRGB;
}

char *bw_measure(const void *file, size_t size, bw_header *header) {
	VipsObject *scope = VIPS_OBJECT(vips_image_new());
	VipsImage **t = (VipsImage **) vips_object_local_array(scope, 1);
	if (!(t[0] = vips_image_new_from_buffer(file, size, "", "access", VIPS_ACCESS_SEQUENTIAL, NULL)))
		return finish(scope, TRUE);
	gboolean turned = vips_image_get_orientation_swap(t[0]);
	header->width = turned ? t[0]->Ysize : t[0]->Xsize;
	header->height = turned ? t[0]->Xsize : t[0]->Ysize;
	header->space = space_of(t[0]);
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

static int thumbnail(VipsObject *scope, const void *file, size_t size, bw_plan plan, VipsImage **out) {
	// Asked to export a file that has no profile, libvips 8.14 shifts its colours
	// (blue to 85, 15, 253): https://github.com/libvips/libvips/issues/3479
	const char *profile = plan.space == BW_PROFILED ? "srgb" : NULL;
	VipsImage **t = (VipsImage **) vips_object_local_array(scope, 1);
	if (plan.foreign_alpha)
		return load_as_rgba(scope, file, size, &t[0]) ||
			vips_thumbnail_image(t[0], out, plan.side, "height", plan.side, "size", VIPS_SIZE_DOWN, NULL);
	if (!plan.eighth)
		return vips_thumbnail_buffer((void *) file, size, out, plan.side,
			"height", plan.side, "size", VIPS_SIZE_DOWN, "export_profile", profile, NULL);
	// Left to itself, libvips would decode twice the size that it needs.
	return vips_jpegload_buffer((void *) file, size, &t[0], "shrink", 8, "access", VIPS_ACCESS_SEQUENTIAL, NULL) ||
		vips_thumbnail_image(t[0], out, plan.side, "height", plan.side, "export_profile", profile, NULL);
}

// from_named_space converts to sRGB what the thumbnail call could not know to convert.
static int from_named_space(VipsObject *scope, VipsImage *in, bw_space space, VipsImage **out) {
	VipsBlob *profile = named_profiles[space];
	if (!profile)
		return vips_cast_uchar(in, out, NULL);
	VipsImage **t = (VipsImage **) vips_object_local_array(scope, 1);
	if (vips_copy(in, &t[0], NULL))
		return -1;
	vips_image_set_blob_copy(t[0], VIPS_META_ICC_NAME, profile->area.data, profile->area.length);
	return vips_icc_transform(t[0], out, "srgb", "embedded", TRUE, NULL);
}

char *bw_shrink(const void *file, size_t size, bw_plan plan, void **rgba, int *width, int *height) {
	VipsObject *scope = VIPS_OBJECT(vips_image_new());
	VipsImage **t = (VipsImage **) vips_object_local_array(scope, 5);
	size_t length;
	// An opaque band is always appended; it is the fourth only if the file has no alpha.
	if (thumbnail(scope, file, size, plan, &t[0]) ||
		vips_colourspace(t[0], &t[1], VIPS_INTERPRETATION_sRGB, NULL) ||
		from_named_space(scope, t[1], plan.space, &t[2]) ||
		vips_bandjoin_const1(t[2], &t[3], 255, NULL) ||
		vips_extract_band(t[3], &t[4], 0, "n", 4, NULL) ||
		!(*rgba = vips_image_write_to_memory(t[4], &length)))
		return finish(scope, TRUE);
	*width = t[4]->Xsize;
	*height = t[4]->Ysize;
	return finish(scope, FALSE);
}

char *bw_encode(const void *rgba, int width, int height, int opaque, void **file, size_t *size) {
	VipsObject *scope = VIPS_OBJECT(vips_image_new());
	VipsImage **t = (VipsImage **) vips_object_local_array(scope, 3);
	if (!(t[0] = vips_image_new_from_memory(rgba, (size_t) 4 * width * height, width, height, 4, VIPS_FORMAT_UCHAR)) ||
		vips_copy(t[0], &t[1], "interpretation", VIPS_INTERPRETATION_sRGB, NULL))
		return finish(scope, TRUE);
	if (!opaque)
		return finish(scope, vips_webpsave_buffer(t[1], file, size, "Q", 85, "effort", 1, "strip", TRUE, NULL));
	return finish(scope, vips_extract_band(t[1], &t[2], 0, "n", 3, NULL) ||
		vips_jpegsave_buffer(t[2], file, size, "Q", 85,
			"subsample_mode", VIPS_FOREIGN_SUBSAMPLE_OFF, "strip", TRUE, NULL));
}
