package decode

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func read(t *testing.T, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func mustDecode(t *testing.T, data []byte, side int) *Picture {
	t.Helper()
	picture, err := Photo(data, side)
	if err != nil {
		t.Fatal(err)
	}
	return picture
}

func encodePNG(img image.Image) []byte {
	var data bytes.Buffer
	png.Encode(&data, img)
	return data.Bytes()
}

func wantColor(t *testing.T, img *image.NRGBA, x, y int, want color.NRGBA, tolerance int) {
	t.Helper()
	got := img.NRGBAAt(x, y)
	for _, pair := range [][2]uint8{{got.R, want.R}, {got.G, want.G}, {got.B, want.B}, {got.A, want.A}} {
		if difference := int(pair[0]) - int(pair[1]); max(difference, -difference) > tolerance {
			t.Errorf("pixel %d, %d is %v, want %v", x, y, got, want)
			return
		}
	}
}

// wantCard checks the card that testdata/make draws, decoded at a side of 96.
func wantCard(t *testing.T, picture *Picture, tolerance int) {
	t.Helper()
	if size := picture.Pixels.Rect.Size(); picture.Width != 192 || picture.Height != 128 || size != image.Pt(96, 64) {
		t.Fatalf("got %v from %d x %d, want 96 x 64 from 192 x 128", size, picture.Width, picture.Height)
	}
	for i, want := range []color.NRGBA{{200, 60, 50, 255}, {60, 150, 70, 255}, {60, 90, 170, 255}, {224, 192, 128, 255}} {
		wantColor(t, picture.Pixels, 24+i%2*48, 16+i/2*32, want, tolerance)
	}
}

func TestEveryWayOfSavingGivesTheSamePhoto(t *testing.T) {
	files, err := os.ReadDir("testdata/same")
	if err != nil || len(files) == 0 {
		t.Fatal("no files", err)
	}
	for _, file := range files {
		t.Run(file.Name(), func(t *testing.T) {
			tolerance := 4
			if strings.HasPrefix(file.Name(), "cmyk") {
				tolerance = 28 // inks do not reach the card's blue
			}
			wantCard(t, mustDecode(t, read(t, "same/"+file.Name()), 96), tolerance)
		})
	}
}

func TestJPEGsWithMoreOrLessAtTheEnd(t *testing.T) {
	whole := read(t, "same/srgb.jpg")
	wantCard(t, mustDecode(t, whole[:len(whole)-20], 96), 4)
	wantCard(t, mustDecode(t, append(whole, "\x00\x00\x00\x18ftypmp42\xff\xd8 a motion photo's video"...), 96), 4)
}

func TestGreyBecomesRGB(t *testing.T) {
	for _, name := range []string{"grey.jpg", "grey-with-rgb-profile.jpg"} {
		wantColor(t, mustDecode(t, read(t, name), 96).Pixels, 10, 10, color.NRGBA{64, 64, 64, 255}, 3)
	}
}

func TestADamagedProfileIsIgnored(t *testing.T) {
	for _, damage := range [][2]string{{"acsp", "junk"}, {"RGB XYZ ", "CMYKXYZ "}, {"rTRC", "none"}} {
		file := read(t, "same/srgb.jpg")
		if !bytes.Contains(file, []byte(damage[0])) {
			t.Fatalf("the profile has no %q", damage[0])
		}
		wantCard(t, mustDecode(t, bytes.Replace(file, []byte(damage[0]), []byte(damage[1]), 1), 96), 4)
	}
}

func TestSizes(t *testing.T) {
	for original, want := range map[image.Point]image.Point{
		{1, 1}: {1, 1}, {40, 30}: {40, 30}, {500, 1000}: {192, 384}, {30000, 8}: {384, 1}, {1, 2000}: {1, 384},
	} {
		picture := mustDecode(t, encodePNG(image.NewGray(image.Rectangle{Max: original})), 384)
		if got := picture.Pixels.Rect.Size(); got != want {
			t.Errorf("%v became %v, want %v", original, got, want)
		}
	}
}

func TestCutOutsKeepTheirColourAndShape(t *testing.T) {
	for _, name := range []string{"plain.png", "adobe-rgb.png", "cmyk.tif", "lab.tif", "float.tif"} {
		t.Run(name, func(t *testing.T) {
			pixels := mustDecode(t, read(t, "cut-out/"+name), 96).Pixels
			wantColor(t, pixels, 72, 48, color.NRGBA{224, 192, 128, 255}, 8)
			if alpha := pixels.NRGBAAt(24, 16).A; alpha != 0 {
				t.Errorf("the cut-out half has alpha %d", alpha)
			}
		})
	}
}

func TestThumbnails(t *testing.T) {
	thumbnail := func(name, wantType string) *Picture {
		data, mediaType, err := mustDecode(t, read(t, name), 384).Encode()
		if err != nil || mediaType != wantType {
			t.Fatalf("%s: got %s, %v, want %s", name, mediaType, err, wantType)
		}
		return mustDecode(t, data, 96)
	}
	wantCard(t, thumbnail("same/p3.jpg", "image/jpeg"), 5)
	cutOut := thumbnail("cut-out/plain.png", "image/webp").Pixels
	wantColor(t, cutOut, 72, 16, color.NRGBA{60, 150, 70, 255}, 5)
	if alpha := cutOut.NRGBAAt(24, 16).A; alpha != 0 {
		t.Errorf("the cut-out half has alpha %d", alpha)
	}
}

// claiming is a tiny PNG whose header claims another size.
func claiming(width, height uint32) []byte {
	data := encodePNG(image.NewGray(image.Rect(0, 0, 1, 1)))
	binary.BigEndian.PutUint32(data[16:], width)
	binary.BigEndian.PutUint32(data[20:], height)
	binary.BigEndian.PutUint32(data[29:], crc32.ChecksumIEEE(data[12:29]))
	return data
}

const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>`

func TestVerdicts(t *testing.T) {
	for _, c := range []struct {
		data   string
		want   error
		reason string
	}{
		{"", ErrUnsupported, "empty"},
		{`<?xpacket begin=""?><x:xmpmeta xmlns:x="adobe:ns:meta/"/>`, ErrUnsupported, "sidecar"},
		{`{"title": "IMG_1.jpg"}`, ErrUnsupported, "sidecar"},
		{"\x00\x00\x00\x14ftypqt  \x00\x00\x00\x00qt  ", ErrUnsupported, "a video"},
		{"\x00\x00\x00\x18ftypcrx \x00\x00\x00\x01crx isom", ErrUnsupported, "another format (image/x-canon-cr3)"},
		{"%PDF-1.7\n", ErrUnsupported, "a document"},
		{svg, ErrUnsupported, "another format (image/svg+xml)"},
		{"\x00\x01\x02\x03\xfe", ErrUnsupported, "not JPEG"},
		{"\xff\xd8\xff\xe0\x00", ErrDamaged, "as JPEG"},
		{"II*\x00\xff\xff\xff\xff", ErrDamaged, "as TIFF"},
		{string(claiming(30000, 20000)), ErrTooLarge, "30000 x 20000 pixels"},
	} {
		if _, err := Photo([]byte(c.data), 96); !errors.Is(err, c.want) || !strings.Contains(err.Error(), c.reason) {
			t.Errorf("%.20q: got %v, want %v with %q", c.data, err, c.want, c.reason)
		}
	}
}

func TestOtherLoadersAreOff(t *testing.T) {
	if err := Start(); err != nil {
		t.Fatal(err)
	}
	const radiance = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x80\x80\x80"
	for _, file := range []string{svg, radiance} {
		if _, err := measure([]byte(file)); err == nil {
			t.Errorf("libvips opened %.20q", file)
		}
	}
}
