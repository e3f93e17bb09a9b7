package queryapi

import (
	"context"
	"encoding/base64"
	"encoding/binary"
	"net/http"
	"unicode/utf8"

	"github.com/blobworld/blobworld/announce"
	"github.com/blobworld/blobworld/queryapi/resource"
)

type changesInput struct {
	Cursor string `query:"cursor" maxLength:"2048" doc:"The next field of an earlier page. Without it the feed starts at its beginning."`
	Limit  int    `query:"limit" minimum:"1" maximum:"1000" default:"100"`
}

// changes needs the whole library, as a removed asset is in no group.
func (s *service) changes(ctx context.Context, in *changesInput) (*jsonBody[resource.Changes], error) {
	if err := needWholeLibrary(ctx); err != nil {
		return nil, err
	}
	after, ok := parseFeedCursor(in.Cursor)
	if !ok {
		return nil, invalid("query.cursor", "this is not a cursor of the change feed")
	}
	ctx, cancel := context.WithTimeout(ctx, storeTimeout)
	defer cancel()
	if after.place > 0 {
		if holds, err := s.Store.Holds(ctx, after.id, after.place); err != nil {
			return nil, err
		} else if !holds {
			return nil, fault(http.StatusGone, "query.cursor", "the store has been emptied or restored since this cursor: read the feed again without one")
		}
	}
	notices, err := s.Store.Feed(ctx, after.place, in.Limit+1)
	if err != nil {
		return nil, err
	}
	page := resource.Changes{Changes: []resource.Change{}, Next: in.Cursor, More: len(notices) > in.Limit}
	for _, n := range notices[:min(len(notices), in.Limit)] {
		page.Changes, after = append(page.Changes, announce.Show(n)), feedCursor{n.Place, n.ID}
		page.Next = after.String()
	}
	_, err = s.indexAt(ctx, after.place)
	return &jsonBody[resource.Changes]{page}, err
}

// feedCursor names the last change that was read. Its id shows whether the store still has it.
type feedCursor struct {
	place int64
	id    string
}

func (c feedCursor) String() string {
	return base64.RawURLEncoding.EncodeToString(append(binary.BigEndian.AppendUint64(nil, uint64(c.place)), c.id...))
}

func parseFeedCursor(text string) (cursor feedCursor, ok bool) {
	data, err := base64.RawURLEncoding.DecodeString(text)
	if err != nil || len(data) <= 8 {
		return cursor, text == ""
	}
	cursor = feedCursor{int64(binary.BigEndian.Uint64(data)), string(data[8:])}
	return cursor, cursor.place > 0 && utf8.ValidString(cursor.id)
}
