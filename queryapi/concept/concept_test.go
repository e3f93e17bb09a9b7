package concept

import (
	"context"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/network"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi/rank"
	"github.com/blobworld/blobworld/queryapi/resource"
	"github.com/blobworld/blobworld/queryapi/search"
)

// strips is a photo of one row, with a blob for each value.
func strips(blobs int, layout ...uint8) *blob.Document {
	d := &blob.Document{Layout: blob.NewMap(len(layout), 1, layout), Signature: blob.NewSignature(blobs, blobs)}
	for id := 1; id <= blobs; id++ {
		d.Blobs, d.Cells = append(d.Blobs, blob.Region{ID: id, Area: 1 / float32(blobs)}), append(d.Cells, []byte{byte(id)})
	}
	return d
}

func TestAMaskFindsItsRegionAfterTheBlobsAreRenumbered(t *testing.T) {
	example, err := NewExample(strips(3, 1, 1, 2, 3), &resource.ExampleRequest{Blob: new(2)})
	require.NoError(t, err)
	matching, outside, err := example.regions(strips(4, 2, 2, 2, 3, 4, 4, 4, 1))
	require.NoError(t, err)
	require.Equal(t, []int{3}, matching)
	require.Equal(t, []int{0, 1, 2}, outside)
}

// library is made-up photos of three blobs. One that shows the concept has it as blob 2.
type library struct {
	random    *rand.Rand
	index     *rank.Index
	documents map[string]*blob.Document
}

func newLibrary() *library {
	return &library{rand.New(rand.NewPCG(1, 1)), rank.NewIndex(), map[string]*blob.Document{}}
}

// photo leans its second blob's summaries along their first axis.
func (l *library) photo(lean float32) *blob.Document {
	d := strips(3, 1, 2, 3)
	for r := range 3 {
		for _, block := range []blob.Block{blob.ColorMix, blob.TextureMix} {
			mix := make([]float32, len(d.Signature.Region(r).Block(block)))
			for i := range mix {
				mix[i] = float32(l.random.NormFloat64())
			}
			if r == 1 {
				mix[0] += lean
			}
			network.Normalize(mix)
			d.Signature.Region(r).Set(block, mix...)
		}
	}
	return d
}

func (l *library) add(t *testing.T, lean float32) string {
	id := fmt.Sprint(len(l.documents))
	l.documents[id] = l.photo(lean)
	require.NoError(t, l.index.Put(rank.Entry{ID: id, Signature: l.documents[id].Signature}))
	return id
}

func (l *library) teach(t *testing.T, region *int, leans ...float32) (*Model, *rank.Taught) {
	var examples []Example
	for _, lean := range leans {
		id := l.add(t, lean)
		example, err := NewExample(l.documents[id], &resource.ExampleRequest{Asset: id, Blob: region})
		require.NoError(t, err)
		examples = append(examples, example)
	}
	model, err := Train(t.Context(), append(examples, Example{Asset: "gone"}), func(_ context.Context, id string) (*blob.Document, error) {
		if l.documents[id] == nil {
			return nil, search.ErrNoAsset
		}
		return l.documents[id], nil
	}, l.index)
	require.NoError(t, err)
	require.Equal(t, 1, model.Skipped)
	forms, err := model.forms()
	require.NoError(t, err)
	return model, &rank.Taught{Forms: forms}
}

// accepts is the share of new photos that score at least one half.
func (l *library) accepts(term *rank.Taught, lean float32) (share float64) {
	for range 100 {
		if rank.Score(term.Distance(l.photo(lean).Signature)) >= 0.5 {
			share += 0.01
		}
	}
	return share
}

func TestWholePhotosTeachTheRegionThatTheyShare(t *testing.T) {
	l := newLibrary()
	for i := range 60 {
		l.add(t, 6*float32(i%10/9)) // a tenth of the library has it too, unlabelled
	}
	_, term := l.teach(t, nil, 6, 6, 6, 6, 6, 6, 6, 6)
	require.Greater(t, l.accepts(term, 6), 0.9)
	require.Less(t, l.accepts(term, 0), 0.1)
	require.Equal(t, 2, term.Explain(l.photo(6).Signature)[0].Regions[0].Blob)
}

func TestAConceptWithTwoLooksGetsTwoForms(t *testing.T) {
	l := newLibrary()
	for range 60 {
		l.add(t, 0)
	}
	_, term := l.teach(t, new(2), 6, -6, 6, -6, 6, -6, 6, -6, 6, -6, 6, -6, 6, -6)
	require.Len(t, term.Forms, 2)
	require.Greater(t, min(l.accepts(term, 6), l.accepts(term, -6)), 0.85)
	require.Less(t, l.accepts(term, 0), 0.15)
}

func TestValidationShowsThatUnrelatedExamplesTeachNothing(t *testing.T) {
	l := newLibrary()
	for range 60 {
		l.add(t, 0)
	}
	model, _ := l.teach(t, new(2), make([]float32, 10)...)
	require.Less(t, model.Public().Validation.F1, 0.5)
}

func TestOldModelsGoAndThoseOfAnotherAnalysisAreRefused(t *testing.T) {
	s, err := store.OpenFile(filepath.Join(t.TempDir(), "store.db"))
	require.NoError(t, err)
	defer s.Close()
	shelf := NewShelf(s)
	require.ErrorIs(t, shelf.AddModel(t.Context(), "logo", new(Model)), ErrUnknown)
	require.NoError(t, shelf.AddExample(t.Context(), "logo", Example{}))
	for range KeptModels + 1 {
		require.NoError(t, shelf.AddModel(t.Context(), "logo", &Model{Analysis: blob.AnalysisVersion - 1}))
	}
	_, err = shelf.Forms(t.Context(), "logo", 1)
	require.ErrorContains(t, err, "has versions 2 to 21")
	_, err = shelf.Forms(t.Context(), "logo", 0)
	require.ErrorContains(t, err, "train it again")
}
