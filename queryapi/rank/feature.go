package rank

import "github.com/blobworld/blobworld/blob"

// Feature is what one of the user's weights applies to.
type Feature int

// The features.
const (
	Color Feature = iota
	Texture
	Position
	Shape
	Context
	Features = iota
)

func (f Feature) String() string {
	return [Features]string{"color", "texture", "position", "shape", "context"}[f]
}

// FeatureOf returns the feature that a block of the descriptor belongs to.
func FeatureOf(b blob.Block) Feature {
	return [blob.Blocks]Feature{
		blob.MeanColor: Color, blob.ColorMix: Color, blob.MeanTexture: Texture, blob.TextureMix: Texture,
		blob.Position: Position, blob.Size: Shape, blob.Elongation: Shape,
	}[b]
}
