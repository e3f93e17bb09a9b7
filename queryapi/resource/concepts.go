package resource

import (
	"time"

	"github.com/blobworld/blobworld/blob"
)

// ConceptSummary is a concept in a listing.
type ConceptSummary struct {
	Name     string `json:"name"`
	BuiltIn  bool   `json:"built_in"`
	Examples *int   `json:"examples,omitempty" doc:"How many were labelled. Absent for a caller who is limited to groups."`
	Version  int    `json:"version" doc:"Of the latest model; 0 if it is built in or not yet trained."`
}

// Concepts lists the built-in concepts, then the taught ones by name.
type Concepts struct {
	Concepts []ConceptSummary `json:"concepts"`
}

// Concept is a concept with its models.
type Concept struct {
	ConceptSummary
	Models []ConceptModel `json:"models" doc:"The latest first."`
}

// ConceptModel is what one training learned.
type ConceptModel struct {
	Version int       `json:"version"`
	Created time.Time `json:"created"`
	Stale   bool      `json:"stale" doc:"It was trained on another analysis version, so it cannot be searched by. Train again."`
	*Sample
	Validation Validation `json:"validation"`
}

// Sample counts what a model learned from. A caller who is limited to groups is not told.
type Sample struct {
	Positives  int `json:"positives" required:"false" doc:"Examples of the concept that it learned from."`
	Negatives  int `json:"negatives" required:"false" doc:"Examples of something else."`
	Skipped    int `json:"skipped" required:"false" doc:"Examples that were left out, as their asset was missing or had changed."`
	Background int `json:"background" required:"false" doc:"Unlabelled photos of the library that stood for everything else."`
}

// Validation is how the method did on photos that it had not learned from. A score of 0.5 or more accepts.
type Validation struct {
	Folds       int     `json:"folds"`
	Recall      float64 `json:"recall" doc:"Share of the positive examples that were accepted."`
	FalseAlarms float64 `json:"false_alarms" doc:"Share of the negative examples and unlabelled photos that were accepted. Some of the latter may be right."`
	Precision   float64 `json:"precision" doc:"recall / (recall + false_alarms): the precision if half of all photos had the concept."`
	F1          float64 `json:"f1" doc:"Harmonic mean of precision and recall."`
}

// ExampleRequest labels a blob, the blob at a point, the thing in a box or, with none of the three, a whole photo.
type ExampleRequest struct {
	Asset    string    `json:"asset" minLength:"1" doc:"Id of an indexed photo."`
	Blob     *int      `json:"blob,omitempty" doc:"Id of a blob or further region."`
	Point    []float64 `json:"point,omitempty" doc:"x, y from 0 to 1."`
	Box      []float64 `json:"box,omitempty" doc:"Left, top, right, bottom from 0 to 1."`
	Negative bool      `json:"negative,omitempty" doc:"It is not the concept."`
}

// Example is a labelled part of a photo.
type Example struct {
	ID       string       `json:"id"`
	Asset    string       `json:"asset"`
	Negative bool         `json:"negative"`
	State    string       `json:"state" enum:"usable,missing,changed" doc:"Training leaves it out while its asset is not indexed (missing) or shows another picture (changed)."`
	Box      blob.Box     `json:"box"`
	Outline  blob.Outline `json:"outline" doc:"Of its mask."`
}

// Examples lists a concept's examples, the oldest first.
type Examples struct {
	Examples []Example `json:"examples"`
}
