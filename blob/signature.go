package blob

import (
	"errors"
	"fmt"
)

// Signature is all that ranking needs of one photo: a fixed head with the facts
// of the whole photo, then a descriptor for each region in order of id.
type Signature []byte

// The head of a signature.
const (
	versionAt   = 0
	blobCountAt = versionAt + 1
	// SceneAt lets an index keep the scenes in a column of their own.
	SceneAt  = blobCountAt + 1
	surveyAt = SceneAt + SceneSize
	HeadSize = surveyAt + SurveySize
)

// MaxRegions bounds the blobs and further regions of one photo together.
const MaxRegions = 48

// ErrOtherAnalysis reports a signature whose descriptors cannot be compared with this build's.
var ErrOtherAnalysis = errors.New("made by another analysis version")

// NewSignature returns an empty signature for regions of which the first blobs are blobs.
func NewSignature(blobs, regions int) Signature {
	s := make(Signature, HeadSize+regions*DescriptorSize)
	s[versionAt], s[blobCountAt] = AnalysisVersion, byte(blobs)
	return s
}

// Check must pass before any other method is called on stored or received bytes.
func (s Signature) Check() error {
	switch {
	case len(s) > 0 && s[versionAt] != AnalysisVersion:
		return ErrOtherAnalysis
	case len(s) < HeadSize || (len(s)-HeadSize)%DescriptorSize != 0 || s.Regions() > MaxRegions || s.Blobs() > s.Regions():
		return fmt.Errorf("damaged signature of %d bytes", len(s))
	}
	return nil
}

// Regions counts the descriptors.
func (s Signature) Regions() int { return (len(s) - HeadSize) / DescriptorSize }

// Blobs counts the leading descriptors that belong to blobs.
func (s Signature) Blobs() int { return int(s[blobCountAt]) }

// Region returns the descriptor of the region with id index+1.
func (s Signature) Region(index int) *Descriptor {
	return (*Descriptor)(s[HeadSize+index*DescriptorSize:])
}

// Scene returns the learned summary of the whole photo, MixSteps to the unit.
func (s Signature) Scene() *[SceneSize]byte { return (*[SceneSize]byte)(s[SceneAt:]) }

// Survey returns the summary of what grouping found in the photo.
func (s Signature) Survey() *Survey { return (*Survey)(s[surveyAt:]) }
