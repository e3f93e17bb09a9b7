package search

import (
	"encoding/base64"
	"encoding/binary"
	"math"

	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
)

// A cursor is what the terms learned from their best matches, then the last
// hit's exact distance and id. So later pages rank by the same terms even if the
// library changes, and any replica can give them.
func encodeCursor(last rank.Hit, learners []*rank.Likeness) string {
	var data []byte
	for _, field := range learned(learners) {
		data = append(data, field...)
	}
	data = binary.BigEndian.AppendUint64(data, math.Float64bits(last.Distance))
	return base64.RawURLEncoding.EncodeToString(append(data, last.ID...))
}

// decodeCursor restores the learners and returns the last hit.
func decodeCursor(cursor string, learners []*rank.Likeness) (*rank.Hit, error) {
	data, err := base64.RawURLEncoding.DecodeString(cursor)
	for _, field := range learned(learners) {
		data = data[copy(field, data):]
	}
	if err == nil && len(data) > 8 {
		if distance := math.Float64frombits(binary.BigEndian.Uint64(data)); distance >= 0 {
			return &rank.Hit{ID: string(data[8:]), Distance: distance}, nil
		}
	}
	return nil, query.Errorf("cursor", "is not the next field of an earlier page of this search")
}

// learned lists the bytes that learning changes.
func learned(learners []*rank.Likeness) (fields [][]byte) {
	for _, l := range learners {
		fields = append(fields, l.Scene[:])
		for p := range l.Parts {
			fields = append(fields, l.Parts[p].Target[:])
		}
	}
	return fields
}
