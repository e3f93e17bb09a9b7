package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/scenery"
)

// bareShare of a photo must be no scenery for it to have none.
const bareShare = 0.98

type tagCounts struct{ given, right, wanted, found float64 }

// tagging holds whole photos' tags against their labels.
type tagging struct {
	all       tagCounts
	byConcept [blob.Concepts]tagCounts
	// bare counts the photos with no scenery, and spoiled those of them that got a tag.
	bare, spoiled float64
}

// add takes a tag for right if a fiftieth of the photo has it, and wants one if a tenth has.
func (t *tagging) add(v *seen, votes scenery.Votes) {
	shares, tags := v.shares(), votes.Tags(v.Blobs)
	for c := blob.Sky; c < blob.Concepts; c++ {
		given, wanted := one(slices.Contains(tags, c)), one(shares[c] >= 0.1)
		for _, n := range []*tagCounts{&t.all, &t.byConcept[c]} {
			n.given, n.right = n.given+given, n.right+given*one(shares[c] >= 0.02)
			n.wanted, n.found = n.wanted+wanted, n.found+given*wanted
		}
	}
	if shares[blob.NoConcept] > bareShare {
		t.bare, t.spoiled = t.bare+1, t.spoiled+one(tags != nil)
	}
}

func one(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func (t *tagging) summary() string {
	bare := fmt.Sprintf("%.0f of %.0f photos with no scenery tagged", t.spoiled, t.bare)
	if t.all.wanted == 0 {
		return bare
	}
	return fmt.Sprintf("tag precision %.3f, recall %.3f; %s", t.all.right/t.all.given, t.all.found/t.all.wanted, bare)
}

func (t *tagging) table() string {
	var text strings.Builder
	for c := blob.Sky; c < blob.Concepts; c++ {
		n := t.byConcept[c]
		fmt.Fprintf(&text, "%s: %.0f right and %.0f wrong tags; %.0f photos have it\n", c, n.right, n.given-n.right, n.wanted)
	}
	return text.String()
}
