package query

import (
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Grouping holds the terms that need no example region, from Malik et al.,
// "Finding Objects in Image Databases by Grouping", 1996.
type Grouping struct {
	Concept  *ConceptTerm  `json:"concept,omitempty"`
	Dots     *DotsTerm     `json:"dots,omitempty"`
	Lines    *LinesTerm    `json:"lines,omitempty"`
	Horizon  *HorizonTerm  `json:"horizon,omitempty"`
	Textured *TexturedTerm `json:"textured,omitempty"`
	Pattern  *PatternTerm  `json:"pattern,omitempty"`
	Figure   *FigureTerm   `json:"figure,omitempty"`
}

// ConceptTerm asks for a kind of scenery, or for a concept that users taught.
type ConceptTerm struct {
	Name    string   `json:"name" doc:"sky, tree, grass, water, building, road, mountain, or a taught concept."`
	Share   *float64 `json:"share,omitempty" doc:"How much of the photo it should cover at least, above 0 and up to 1. If left out, 0.15 of scenery and any amount of a taught concept."`
	Version int      `json:"version,omitempty" doc:"Of a taught concept's model; the latest if left out."`
}

// ConceptName is the form in which a concept's name is kept, however it was typed.
func ConceptName(typed string) string {
	return norm.NFC.String(strings.ToLower(strings.Join(strings.Fields(typed), " ")))
}

// DotsTerm asks for a number of spots of colour.
type DotsTerm struct {
	Color string `json:"color,omitempty" doc:"One of the 13 colour names; any if left out."`
	Size  string `json:"size,omitempty" enum:"small,medium,large" doc:"Any if left out."`
	Count *int   `json:"count,omitempty" doc:"How many are wanted at least, from 1 to 255. If left out 20, or 8 medium or 3 large ones."`
}

// LinesTerm asks for a number of straight lines of colour.
type LinesTerm struct {
	Color       string `json:"color,omitempty" doc:"One of the 13 colour names; any if left out."`
	Size        string `json:"size,omitempty" enum:"small,medium,large" doc:"Their width; any if left out."`
	Orientation string `json:"orientation,omitempty" enum:"horizontal,vertical,rising,falling" doc:"Any if left out."`
	Count       *int   `json:"count,omitempty" doc:"How many are wanted at least, from 1 to 255; 5 if left out."`
}

// HorizonTerm asks for a line along which the sky ends.
type HorizonTerm struct {
	Level *float64 `json:"level,omitempty" doc:"Its y, from 0 to 1; anywhere if left out."`
}

// TexturedTerm asks for textured regions.
type TexturedTerm struct {
	Class string   `json:"class,omitempty" enum:"singly-oriented,multiply-oriented,stochastic" doc:"Any if left out."`
	Share *float64 `json:"share,omitempty" doc:"How much of the photo they should cover at least, above 0 and up to 1; 0.3 if left out."`
}

// PatternTerm asks for a repeated tile: any, or one like the main pattern of an example.
type PatternTerm struct {
	Asset string `json:"asset,omitempty" doc:"Id of an indexed photo that has the pattern."`
	Image []byte `json:"image,omitzero" doc:"In place of asset, a photo's bytes. It is not indexed."`
}

// FigureTerm asks for what the figure finder flags for review.
type FigureTerm struct{}
