package announce

import (
	"crypto/sha256"
	"fmt"

	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/store"
	"github.com/blobworld/blobworld/queryapi/resource"
)

// Show gives an entry of the feed as receivers see it.
func Show(n store.Notice) resource.Change {
	event := string(n.State)
	if n.State == asset.Deleted {
		event = "removed"
	}
	return resource.Change{Type: "asset." + event, Timestamp: n.Changed, Data: resource.Verdict{
		ID: n.ID, Sequence: n.Place, Version: n.Version, Reason: n.Reason,
		Width: n.Width, Height: n.Height, Flagged: n.Flagged, Palette: n.Palette, Tags: n.Tags,
	}}
}

// messageID is the same for every attempt. It covers the job, as a store restored
// from backup uses places again.
func messageID(n store.Notice) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%d %s", n.Place, n.Job().Token()))
	return fmt.Sprintf("msg_%x", sum[:16])
}
