package concept

import (
	"encoding/binary"
	"math"
	"time"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/resource"
)

// Model is what one training learned.
type Model struct {
	Version int       `bson:"version"`
	Created time.Time `bson:"created"`
	// Analysis is the version of the descriptors that it reads.
	Analysis int `bson:"analysis"`
	// Weights are its blob.Linear forms, little-endian. As bytes, they open under any analysis version.
	Weights []byte `bson:"weights"`

	Positives  int `bson:"positives"`
	Negatives  int `bson:"negatives"`
	Skipped    int `bson:"skipped"`
	Background int `bson:"background"`

	Folds       int     `bson:"folds"`
	Recall      float64 `bson:"recall"`
	FalseAlarms float64 `bson:"false_alarms"`
}

func (m *Model) stale() bool { return m.Analysis != blob.AnalysisVersion }

func (m *Model) forms() ([]blob.Linear, error) {
	forms := make([]blob.Linear, len(m.Weights)/binary.Size(blob.Linear{}))
	_, err := binary.Decode(m.Weights, binary.LittleEndian, forms)
	return forms, err
}

// Public is what the API shows of the model.
func (m *Model) Public() resource.ConceptModel {
	const tiny = 1e-12
	round := func(value float64) float64 { return math.Round(value*1000) / 1000 }
	precision := m.Recall / (m.Recall + m.FalseAlarms + tiny)
	return resource.ConceptModel{
		Version: m.Version, Created: m.Created, Stale: m.stale(),
		Sample: &resource.Sample{Positives: m.Positives, Negatives: m.Negatives, Skipped: m.Skipped, Background: m.Background},
		Validation: resource.Validation{
			Folds: m.Folds, Recall: round(m.Recall), FalseAlarms: round(m.FalseAlarms),
			Precision: round(precision), F1: round(2 * precision * m.Recall / (precision + m.Recall + tiny)),
		},
	}
}
