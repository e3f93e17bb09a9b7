package search

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
	"github.com/blobworld/blobworld/segmenter/color"
)

// What a term asks for when it does not say.
const (
	defaultLines         = 5
	defaultTexturedShare = 0.3
	defaultSceneryShare  = 0.15
)

// mostMarks is the largest count that a survey keeps.
const mostMarks = 255

func (c *compiler) grouping(g *query.Grouping, at string) (rank.Expression, error) {
	if g.Concept != nil {
		return c.concept(g.Concept, at)
	}
	term, err := c.surveyed(g, at)
	if err != nil {
		return nil, err
	}
	c.locate(at, term)
	return term, nil
}

func (c *compiler) surveyed(g *query.Grouping, at string) (*rank.Surveyed, error) {
	switch {
	case g.Dots != nil:
		return dots(g.Dots, at)
	case g.Lines != nil:
		return lines(g.Lines, at)
	case g.Textured != nil:
		return textured(g.Textured, at)
	case g.Pattern != nil:
		return c.pattern(g.Pattern, at)
	case g.Horizon != nil:
		if level := g.Horizon.Level; level != nil && !(*level >= 0 && *level <= 1) {
			return nil, query.Errorf(at+".level", "must be from 0 at the top to 1 at the bottom")
		}
		return rank.Horizon(at, g.Horizon.Level), nil
	default:
		return rank.Figure(at), nil
	}
}

func dots(term *query.DotsTerm, at string) (*rank.Surveyed, error) {
	which, err := marksOf(term.Color, term.Size, "", at)
	if err != nil {
		return nil, err
	}
	many := [blob.MarkSizes]int{20, 8, 3}[*cmp.Or(which.Size, new(blob.Small))]
	count, err := countOf(term.Count, many, at)
	return rank.Dots(at, which, count), err
}

func lines(term *query.LinesTerm, at string) (*rank.Surveyed, error) {
	which, err := marksOf(term.Color, term.Size, term.Orientation, at)
	if err != nil {
		return nil, err
	}
	count, err := countOf(term.Count, defaultLines, at)
	return rank.Lines(at, which, count), err
}

func marksOf(colorName, size, orientation, at string) (which rank.Marks, err error) {
	if colorName != "" {
		channel, known := color.Parse(colorName)
		if !known {
			return which, query.Errorf(at+".color", "must be one of %s", strings.Join(blob.ColorNames(), ", "))
		}
		which.Color = new(uint8(channel))
	}
	if which.Size, err = choose[blob.MarkSize](size, blob.MarkSizes, at+".size"); err != nil {
		return which, err
	}
	which.Orientation, err = choose[blob.Orientation](orientation, blob.Orientations, at+".orientation")
	return which, err
}

type enumerated interface {
	~uint8
	fmt.Stringer
}

// choose finds the value below count that has a name. No name gives nil.
func choose[T enumerated](name string, count T, at string) (*T, error) {
	names := make([]string, count)
	for i := range names {
		if names[i] = T(i).String(); names[i] == name {
			return new(T(i)), nil
		}
	}
	if name != "" {
		return nil, query.Errorf(at, "must be one of %s", strings.Join(names, ", "))
	}
	return nil, nil
}

func countOf(given *int, otherwise int, at string) (int, error) {
	if given != nil && (*given < 1 || *given > mostMarks) {
		return otherwise, query.Errorf(at+".count", "must be from 1 to %d; to ask for none, put the term under not", mostMarks)
	}
	return *cmp.Or(given, &otherwise), nil
}

func shareOf(given *float64, otherwise float64, at string) (float64, error) {
	if given != nil && !(*given > 0 && *given <= 1) {
		return otherwise, query.Errorf(at+".share", "must be above 0 and up to 1, as a share of the photo")
	}
	return *cmp.Or(given, &otherwise), nil
}

func textured(term *query.TexturedTerm, at string) (*rank.Surveyed, error) {
	class, classes := blob.TextureClass(term.Class), blob.TextureClasses()
	if class != "" && !slices.Contains(classes[:], class) {
		return nil, query.Errorf(at+".class", "must be %s, %s or %s", classes[0], classes[1], classes[2])
	}
	share, err := shareOf(term.Share, defaultTexturedShare, at)
	return rank.Textured(at, class, share), err
}

func (c *compiler) pattern(term *query.PatternTerm, at string) (*rank.Surveyed, error) {
	if term.Asset == "" && term.Image == nil {
		return rank.Pattern(at, nil), nil
	}
	document, err := c.photo(term.Asset, term.Image, at)
	if err != nil {
		return nil, err
	}
	if len(document.Patterns) == 0 {
		return nil, query.Errorf(at, "no repeated tile was found in the example; search for its texture with like")
	}
	return rank.Pattern(at, document.Signature.Survey().Traits()), nil
}

func (c *compiler) concept(term *query.ConceptTerm, at string) (rank.Expression, error) {
	if concept, builtIn := blob.ParseConcept(query.ConceptName(term.Name)); builtIn && concept != blob.NoConcept {
		if term.Version != 0 {
			return nil, query.Errorf(at+".version", "%s is built in, and has no versions", concept)
		}
		share, err := shareOf(term.Share, defaultSceneryShare, at)
		return rank.NewScenery(at, concept, share), err
	}
	share, err := shareOf(term.Share, 0, at)
	if err != nil {
		return nil, err
	}
	forms, err := c.sources.Concept(c.ctx, query.ConceptName(term.Name), term.Version)
	if bad, ok := errors.AsType[*query.Error](err); ok {
		return nil, query.Errorf(at+"."+bad.Location, "%s", bad.Message)
	}
	_ = binary.Write(c.fingerprint, binary.BigEndian, forms) // they are of fixed size
	return &rank.Taught{Term: at, Forms: forms, Share: share}, err
}
