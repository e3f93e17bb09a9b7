package search

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"io"

	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
)

// A cursor is the search's fingerprint, what the terms learned from their best
// matches, then the last hit's exact distance and id. So later pages rank by the
// same terms even if the library changes, and any replica can give them.
func (c *compiler) encodeCursor(last rank.Hit) string {
	data := c.fingerprint.Sum(nil)
	for _, field := range cursorFields(&last, c.learners) {
		data, _ = binary.Append(data, binary.BigEndian, field) // all are of fixed size
	}
	return base64.RawURLEncoding.EncodeToString(append(data, last.ID...))
}

// decodeCursor restores the learners and returns the last hit.
func (c *compiler) decodeCursor(cursor string) (*rank.Hit, error) {
	data, err := base64.RawURLEncoding.DecodeString(cursor)
	data, ours := bytes.CutPrefix(data, c.fingerprint.Sum(nil))
	last, rest := new(rank.Hit), bytes.NewReader(data)
	for _, field := range cursorFields(last, c.learners) {
		if err == nil {
			err = binary.Read(rest, binary.BigEndian, field)
		}
	}
	id, _ := io.ReadAll(rest)
	sound := ours && err == nil && len(id) > 0 && last.Distance >= 0
	for _, l := range c.learners {
		sound = sound && l.stiffness >= 1 && l.stiffness <= mostStiffness
		stiffen(l.term, l.stiffness)
	}
	if last.ID = string(id); !sound {
		return nil, query.Errorf("cursor", "is not the next field of an earlier page of this search, or an example has changed since")
	}
	return last, nil
}

func cursorFields(last *rank.Hit, learners []*learner) (fields []any) {
	for _, l := range learners {
		fields = append(fields, &l.stiffness, l.term.Scene[:])
		for p := range l.term.Parts {
			fields = append(fields, l.term.Parts[p].Target[:])
		}
	}
	return append(fields, &last.Distance)
}
