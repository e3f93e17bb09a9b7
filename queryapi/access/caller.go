// Package access says who a caller is, and what they may do and see.
package access

import (
	"context"
	"slices"

	"github.com/blobworld/blobworld/queryapi/rank"
)

// Level is what a credential allows, and what a route needs.
type Level string

// The levels. Admin holds all, and Write all but Admin.
const (
	Public Level = "public" // of a route: it needs no credential
	Notify Level = "notify" // report changes of the bucket, and nothing else
	Read   Level = "read"
	Write  Level = "write"
	Admin  Level = "admin" // the server's own key, which alone manages the others
)

// Allows reports whether the holder of l may use a route that needs another level.
func (l Level) Allows(need Level) bool {
	return need == Public || l == need || l == Admin || l == Write && need != Admin
}

// Caller is the holder of a credential.
type Caller struct {
	Level Level
	Scope rank.Scope
	// Token is true for a browser's token, and false for a key.
	Token bool

	key string // the hash of their key, or of the one that issued their token
}

// Covers reports whether the caller sees all that a scope does.
func (c Caller) Covers(scope rank.Scope) bool {
	return !c.Scope.Restricted || scope.Restricted &&
		!slices.ContainsFunc(scope.Groups, func(group string) bool { return !slices.Contains(c.Scope.Groups, group) })
}

type callerKey struct{}

// With returns a context that carries the caller.
func With(ctx context.Context, caller Caller) context.Context {
	return context.WithValue(ctx, callerKey{}, caller)
}

// From returns the caller of a request. Without one it is someone who sees nothing.
func From(ctx context.Context) Caller {
	if caller, ok := ctx.Value(callerKey{}).(Caller); ok {
		return caller
	}
	return Caller{Level: Public, Scope: rank.Scope{Restricted: true}}
}
