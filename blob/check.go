package blob

import (
	"errors"
	"fmt"
	"iter"
)

// Check must pass before a stored document is used. It covers the numbers that
// index one part by another; the maps check themselves as they are expanded.
func (d *Document) Check() error {
	regions, err := len(d.Blobs)+len(d.Regions), d.Signature.Check()
	switch {
	case errors.Is(err, ErrOtherAnalysis) && d.Analysis != AnalysisVersion:
		// It can be shown, and is never searched.
	case err != nil:
		return err
	case d.Signature.Regions() != regions || d.Signature.Blobs() != len(d.Blobs):
		return fmt.Errorf("damaged document: %d regions have %d descriptors", regions, d.Signature.Regions())
	}
	switch {
	case d.Width < 1 || d.Height < 1:
		return errors.New("damaged document: it has no size")
	case len(d.Cells) != regions || len(d.Traces.Textures) != len(d.Textures) || len(d.Traces.Patterns) != len(d.Patterns):
		return errors.New("damaged document: its shapes do not match its regions")
	case !colorsAreNamed(d.Traces.Dots.All()) || !colorsAreNamed(d.Traces.Lines.All()):
		return errors.New("damaged document: a mark has no colour")
	}
	for id := 1; id <= regions; id++ {
		if region, _ := d.Region(id); region.ID != id {
			return fmt.Errorf("damaged document: region %d has the id %d", id, region.ID)
		}
	}
	return nil
}

func colorsAreNamed(marks iter.Seq[Mark]) bool {
	for mark := range marks {
		if mark.Color >= MarkColors {
			return false
		}
	}
	return true
}
