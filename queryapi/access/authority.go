package access

import (
	"context"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"strings"

	"github.com/blobworld/blobworld/internal/store"
)

// ErrRefused reports a credential that is wrong, has expired or was revoked.
var ErrRefused = errors.New("the credential is not valid")

// Authority issues credentials and checks them. Each check asks the store
// whether anything changed, so a revocation holds on every replica at once.
type Authority struct {
	adminKey string // its hash
	records  store.Records[grant]
	grants   *store.Mirror[grant, *grants]
}

// grant is a record that bears on access. One field is set. They share a kind
// so that a check costs one read.
type grant struct {
	Key        *Key        `bson:"key,omitempty"`
	Revocation *revocation `bson:"revocation,omitempty"`
	Secret     []byte      `bson:"secret,omitempty"` // signs tokens
}

// The names of grants.
const (
	keyPrefix        = "key/"
	revocationPrefix = "revocation/"
	secretName       = "secret"
)

type grants struct {
	keys        map[string]*Key        // by hash
	revocations map[string]*revocation // by subject
	secret      []byte
}

// New returns the authority of a server with this key, which may be empty.
func New(s *store.Store, adminKey string) *Authority {
	records := store.Records[grant]{Store: s, Kind: "access"}
	return &Authority{hash(adminKey), records, store.NewMirror(records, index)}
}

func index(records []store.Named[grant]) *grants {
	all := &grants{keys: map[string]*Key{}, revocations: map[string]*revocation{}}
	for _, record := range records {
		switch g := record.Value; {
		case g.Key != nil:
			all.keys[g.Key.Hash] = g.Key
		case g.Revocation != nil:
			all.revocations[strings.TrimPrefix(record.Name, revocationPrefix)] = g.Revocation
		case record.Name == secretName:
			all.secret = g.Secret
		}
	}
	return all
}

// Admin is the holder of the server's own key, or anyone on a server without one.
func (a *Authority) Admin() Caller { return Caller{Level: Admin, key: a.adminKey} }

// Identify returns the holder of a key or token, or ErrRefused.
func (a *Authority) Identify(ctx context.Context, credential string) (Caller, error) {
	if credential == "" {
		return Caller{}, ErrRefused
	}
	given := hash(credential)
	if subtle.ConstantTimeCompare([]byte(given), []byte(a.adminKey)) == 1 {
		return a.Admin(), nil
	}
	all, err := a.grants.Current(ctx)
	if err != nil {
		return Caller{}, fmt.Errorf("read the keys: %w", err)
	}
	if key, ok := all.keys[given]; ok {
		return Caller{Level: key.Level, Scope: key.Scope(), key: given}, nil
	}
	return a.verify(all, credential)
}

// hash needs no salt or stretching for stored keys, which hold 130 random bits.
func hash(key string) string { return fmt.Sprintf("%x", sha256.Sum256([]byte(key))) }
