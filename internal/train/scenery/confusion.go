package main

import (
	"fmt"
	"strings"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/segmenter/scenery"
)

// confusion counts pixels by their label, and then by their blob's concept.
type confusion [blob.Concepts][blob.Concepts]float64

func (c *confusion) add(v *seen, votes scenery.Votes) {
	for _, cells := range v.Blobs {
		found, _ := votes.Of(cells)
		for _, cell := range cells {
			for label, pixels := range v.Truth[cell-1] {
				c[label][found] += float64(pixels)
			}
		}
	}
}

func (c *confusion) labelled(label blob.Concept) (pixels float64) {
	for _, count := range c[label] {
		pixels += count
	}
	return pixels
}

// summary gives the share of scenery that got its own concept, and of all else that got any.
func (c *confusion) summary() string {
	var right, all float64
	for label := blob.Sky; label < blob.Concepts; label++ {
		right, all = right+c[label][label], all+c.labelled(label)
	}
	tagged := fmt.Sprintf("other pixels tagged %.3f", 1-c[blob.NoConcept][blob.NoConcept]/c.labelled(blob.NoConcept))
	if all == 0 {
		return tagged
	}
	return fmt.Sprintf("pixel accuracy %.3f, %s", right/all, tagged)
}

// report is the summary, and the matrix if any scenery was labelled.
func (c *confusion) report() string {
	switch {
	case c.labelled(blob.Sky) > 0:
		return c.summary() + "\n\n" + c.table()
	case c.labelled(blob.NoConcept) > 0:
		return c.summary() + "\n"
	}
	return ""
}

// table is the matrix in Markdown, each row in percent.
func (c *confusion) table() string {
	var text strings.Builder
	fmt.Fprintf(&text, "| Label | %s |\n|%s\n", strings.Join(blob.ConceptNames(), " | "), strings.Repeat("---|", blob.Concepts+1))
	for label := range blob.Concept(blob.Concepts) {
		fmt.Fprintf(&text, "| %s |", label)
		for _, pixels := range c[label] {
			fmt.Fprintf(&text, " %.0f |", 100*pixels/c.labelled(label))
		}
		text.WriteByte('\n')
	}
	return text.String()
}
