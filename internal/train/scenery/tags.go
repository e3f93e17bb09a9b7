package main

import (
	"fmt"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/scenery"
)

// tagging holds whole photos' tags against their labels.
type tagging struct {
	given, right, wanted, found float64
	// bare counts the photos with no scenery, and spoiled those of them that got a tag.
	bare, spoiled float64
}

// add takes a tag for right if a fiftieth of the photo has it, and wants one if a tenth has.
func (t *tagging) add(v *seen, votes scenery.Votes) {
	var shares scenery.Chances
	var whole float32
	for _, area := range v.Areas {
		whole += area
	}
	for _, truth := range v.Truth {
		for concept, pixels := range truth {
			shares[concept] += pixels / whole
		}
	}
	if v.Allowed != nil {
		shares = *v.Allowed
		shares[blob.NoConcept] = 1 - min(total(shares)-shares[blob.NoConcept], 1)
	}
	tags := votes.Tags(v.Blobs)
	for _, tag := range tags {
		t.given, t.right, t.found = t.given+1, t.right+one(shares[tag] >= 0.02), t.found+one(shares[tag] >= 0.1)
	}
	for _, share := range shares[blob.Sky:] {
		t.wanted += one(share >= 0.1)
	}
	if shares[blob.NoConcept] > 0.98 {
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
	if t.wanted == 0 {
		return bare
	}
	return fmt.Sprintf("tag precision %.3f, recall %.3f; %s", t.right/t.given, t.found/t.wanted, bare)
}
