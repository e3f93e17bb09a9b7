package search

import (
	"encoding/hex"
	"math"
	"strings"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
	"github.com/blobworld/blobworld/segmenter/color"
)

// paint is the paper's painted blob. It compares only what was given.
func (c *compiler) paint(paint *query.Paint, at string) (*rank.Likeness, error) {
	rgb, err := parseColor(paint.Color, at+".color")
	if err != nil {
		return nil, err
	}
	term := &rank.Likeness{Term: at, Parts: []rank.Part{{Share: 1}}}
	target, full, s := &term.Parts[0].Target, paintScale(), scale{}
	set := func(b blob.Block, values ...float32) {
		target.Set(b, values...)
		s.blocks[b] = full.blocks[b]
	}
	cone := color.ToHSV(rgb).Cone()
	set(blob.MeanColor, cone[:]...)
	if paint.Texture != "" {
		texture, ok := paintedTextures()[paint.Texture]
		if !ok {
			return nil, query.Errorf(at+".texture", "must be smooth, fine, rough, horizontal, vertical, rising or falling")
		}
		set(blob.MeanTexture, texture[:]...)
	}
	if paint.At != nil {
		if err := checkCoordinates(paint.At, 2, at+".at"); err != nil {
			return nil, err
		}
		set(blob.Position, float32(paint.At[0]), float32(paint.At[1]))
	}
	if paint.Size != nil {
		if !(*paint.Size > 0 && *paint.Size <= 1) {
			return nil, query.Errorf(at+".size", "must be above 0 and up to 1")
		}
		set(blob.Size, float32(math.Sqrt(*paint.Size/12))) // a rectangle's β is its area over 12
	}
	weights, err := weightsOf(paint.Weights, paintWeights(), at+".weights")
	if err != nil {
		return nil, err
	}
	weights.apply(term, s)
	if err := checkWeighted(term); err != nil {
		return nil, err
	}
	return term, c.move(term, &paint.Examples)
}

func paintWeights() weights {
	return weights{rank.Color: 1, rank.Texture: 1, rank.Position: 1, rank.Shape: 1}
}

// paintedTextures are points of the texture cone, as the descriptor stores it.
// Of blobs in photos, 5% have less contrast than smooth, and 15% more than rough.
func paintedTextures() map[string][3]float32 {
	const oriented, contrast = 0.075, 0.09
	return map[string][3]float32{
		"smooth": {0, 0, 0.011}, "fine": {0, 0, 0.055}, "rough": {0, 0, 0.13},
		"vertical": {oriented, 0, contrast}, "horizontal": {-oriented, 0, contrast},
		"rising": {0, oriented, contrast}, "falling": {0, -oriented, contrast},
	}
}

// parseColor takes a name or a hex colour as people type them: in any case, and "grey" too.
func parseColor(text, at string) ([3]uint8, error) {
	if channel, ok := color.Parse(text); ok {
		return channel.Example(), nil
	}
	digits := strings.TrimPrefix(strings.TrimSpace(text), "#")
	if len(digits) == 3 {
		digits = string([]byte{digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	}
	if rgb, err := hex.DecodeString(digits); err == nil && len(rgb) == 3 {
		return [3]uint8(rgb), nil
	}
	return [3]uint8{}, query.Errorf(at, "must be #rgb, #rrggbb or one of %s", strings.Join(color.ChannelNames(), ", "))
}
