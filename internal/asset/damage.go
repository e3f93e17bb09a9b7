package asset

import "fmt"

// DamageError reports an indexed asset whose stored document cannot be used.
type DamageError struct {
	ID    string
	Cause error
}

func (e *DamageError) Error() string {
	return fmt.Sprintf("the stored analysis of asset %q is damaged (%v); to repair it, run blobworld reindex with that id", e.ID, e.Cause)
}
