// Package concept keeps the concepts that users teach: their examples, as masks,
// and the models trained from them. It reads only stored features, never an original.
package concept

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/resource"
)

// Limits on what is taught.
const (
	MaxConcepts = 200
	MaxExamples = 500 // of one concept
	// KeptModels of one concept are kept; older ones go.
	KeptModels = 20
	// maxMaskBytes keeps a concept well inside one MongoDB document. A mask takes about 500.
	maxMaskBytes = 4 << 20
)

// Errors about a concept that a request names.
var (
	ErrUnknown   = errors.New("no such taught concept")
	ErrNoExample = errors.New("no such example")
)

// ConflictError is a request that the state of a concept does not allow.
type ConflictError string

func (e ConflictError) Error() string { return string(e) }

var fitName = regexp.MustCompile(`^[\pL\pN][\pL\pM\pN _'-]{0,63}$`)

// CheckName says why a query.ConceptName cannot be taught.
func CheckName(name string) error {
	if _, builtIn := blob.ParseConcept(name); builtIn {
		return fmt.Errorf("%q is built in; teach your own under another name", name)
	}
	if !fitName.MatchString(name) {
		return errors.New("must be up to 64 letters, digits, spaces, dashes, underscores and apostrophes, starting with a letter or a digit")
	}
	return nil
}

// record is one concept. Examples and models share it, so every change is one step.
type record struct {
	Examples []Example `bson:"examples"`
	// Models has the latest first.
	Models []Model `bson:"models"`
}

func (r *record) summary(name string) resource.ConceptSummary {
	summary := resource.ConceptSummary{Name: name, Examples: new(len(r.Examples))}
	if len(r.Models) > 0 {
		summary.Version = r.Models[0].Version
	}
	return summary
}

// Shelf holds the concepts of a library. Its methods take a query.ConceptName.
type Shelf struct {
	records   store.Records[record]
	summaries *store.Mirror[record, []resource.ConceptSummary]
}

// NewShelf reads nothing yet.
func NewShelf(s *store.Store) *Shelf {
	records := store.Records[record]{Store: s, Kind: "concepts"}
	return &Shelf{records: records, summaries: store.NewMirror(records, func(all []store.Named[record]) (summaries []resource.ConceptSummary) {
		for _, r := range all {
			summaries = append(summaries, r.Value.summary(r.Name))
		}
		return summaries
	})}
}

func builtIn() (summaries []resource.ConceptSummary) {
	for _, name := range blob.ConceptNames()[blob.Sky:] {
		summaries = append(summaries, resource.ConceptSummary{Name: name, BuiltIn: true, Examples: new(0)})
	}
	return summaries
}

// List returns the built-in concepts, then the taught ones by name.
func (s *Shelf) List(ctx context.Context) ([]resource.ConceptSummary, error) {
	taught, err := s.summaries.Current(ctx)
	return append(builtIn(), taught...), err
}

func (s *Shelf) read(ctx context.Context, name string) (r record, err error) {
	if CheckName(name) != nil {
		return r, ErrUnknown
	}
	if r, err = s.records.Get(ctx, name); errors.Is(err, store.ErrNotFound) {
		err = ErrUnknown
	}
	return r, err
}

// change edits a concept that is there.
func (s *Shelf) change(ctx context.Context, name string, edit func(*record) error) error {
	return s.records.Update(ctx, name, func(r *record, found bool) error {
		if !found {
			return ErrUnknown
		}
		return edit(r)
	})
}

// Get describes a built-in or taught concept.
func (s *Shelf) Get(ctx context.Context, name string) (resource.Concept, error) {
	shown := resource.Concept{Models: []resource.ConceptModel{}}
	if concept, _ := blob.ParseConcept(name); concept != blob.NoConcept {
		shown.ConceptSummary = builtIn()[concept-blob.Sky]
		return shown, nil
	}
	r, err := s.read(ctx, name)
	shown.ConceptSummary = r.summary(name)
	for i := range r.Models {
		shown.Models = append(shown.Models, r.Models[i].Public())
	}
	return shown, err
}

// Delete removes a concept with its examples and models.
func (s *Shelf) Delete(ctx context.Context, name string) error {
	if _, err := s.read(ctx, name); err != nil {
		return err
	}
	return s.records.Delete(ctx, name)
}

// Examples returns those of a concept, the oldest first.
func (s *Shelf) Examples(ctx context.Context, name string) ([]Example, error) {
	r, err := s.read(ctx, name)
	return r.Examples, err
}

// AddExample starts the concept if it is new. The same mask of the same asset is labelled only once.
func (s *Shelf) AddExample(ctx context.Context, name string, example Example) error {
	taught, err := s.summaries.Current(ctx)
	if err != nil {
		return err
	}
	return s.records.Update(ctx, name, func(r *record, found bool) error {
		r.Examples = append(slices.DeleteFunc(r.Examples, func(old Example) bool { return old.ID == example.ID }), example)
		size := 0
		for i := range r.Examples {
			size += len(r.Examples[i].Mask.Runs)
		}
		switch {
		case !found && len(taught) >= MaxConcepts:
			return ConflictError(fmt.Sprintf("a library may have at most %d taught concepts", MaxConcepts))
		case len(r.Examples) > MaxExamples || size > maxMaskBytes:
			return ConflictError(fmt.Sprintf("a concept may have at most %d examples, with %d MiB of masks", MaxExamples, maxMaskBytes>>20))
		}
		return nil
	})
}

// DeleteExample leaves the models that learned from it as they are.
func (s *Shelf) DeleteExample(ctx context.Context, name, id string) error {
	return s.change(ctx, name, func(r *record) error {
		at := slices.IndexFunc(r.Examples, func(e Example) bool { return e.ID == id })
		if at < 0 {
			return ErrNoExample
		}
		r.Examples = slices.Delete(r.Examples, at, at+1)
		return nil
	})
}

// AddModel gives a model the next version, and makes it the one that searches use.
func (s *Shelf) AddModel(ctx context.Context, name string, model *Model) error {
	return s.change(ctx, name, func(r *record) error {
		model.Version = r.summary(name).Version + 1
		r.Models = slices.Insert(r.Models[:min(len(r.Models), KeptModels-1)], 0, *model)
		return nil
	})
}

// Forms is search.Sources.Concept.
func (s *Shelf) Forms(ctx context.Context, name string, version int) ([]blob.Linear, error) {
	r, err := s.read(ctx, name)
	switch {
	case errors.Is(err, ErrUnknown):
		return nil, query.Errorf("name", "%.70q has not been taught, and is none of %s", name, strings.Join(blob.ConceptNames()[blob.Sky:], ", "))
	case err != nil:
		return nil, err
	case len(r.Models) == 0:
		return nil, query.Errorf("name", "%q has examples, but has not been trained", name)
	}
	at := slices.IndexFunc(r.Models, func(m Model) bool { return version == 0 || m.Version == version })
	switch {
	case at < 0:
		return nil, query.Errorf("version", "%q has versions %d to %d", name, r.Models[len(r.Models)-1].Version, r.Models[0].Version)
	case r.Models[at].stale():
		return nil, query.Errorf("name", "version %d of %q was trained on another analysis version; train it again", r.Models[at].Version, name)
	}
	return r.Models[at].forms()
}
