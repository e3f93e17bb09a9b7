package search

import (
	"encoding/base64"
	"encoding/binary"
	"math"

	"github.com/blobworld/blobworld/queryapi/query"
	"github.com/blobworld/blobworld/queryapi/rank"
)

// A cursor is the last hit's exact distance and id. It holds no state on the
// server, so any replica can give the next page.
func encodeCursor(last rank.Hit) string {
	data := binary.BigEndian.AppendUint64(nil, math.Float64bits(last.Distance))
	return base64.RawURLEncoding.EncodeToString(append(data, last.ID...))
}

func decodeCursor(cursor string) (*rank.Hit, error) {
	if data, err := base64.RawURLEncoding.DecodeString(cursor); err == nil && len(data) > 8 {
		if distance := math.Float64frombits(binary.BigEndian.Uint64(data)); distance >= 0 {
			return &rank.Hit{ID: string(data[8:]), Distance: distance}, nil
		}
	}
	return nil, query.Errorf("cursor", "is not the next field of an earlier page")
}
