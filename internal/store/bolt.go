package store

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/blobworld/blobworld/internal/asset"
	"github.com/blobworld/blobworld/internal/codec"
)

// The buckets of the embedded store. Values are BSON, as in MongoDB.
const (
	boltAssets    = "assets"    // id: record
	boltDocuments = "documents" // id: document
	boltNotes     = "notes"     // name: the head, or a note
	boltTrash     = "trash"     // file name: nothing
	boltLog       = "log"       // seq: id
	boltPending   = "pending"   // seq: id
	boltStates    = "states"    // state, "/", id: nothing
)

const headNote = "head"

type bolt struct{ db *bbolt.DB }

// OpenFile opens the embedded store, creating it if need be.
func OpenFile(path string) (*Store, error) {
	db, err := bbolt.Open(path, 0o600, &bbolt.Options{Timeout: time.Second, FreelistType: bbolt.FreelistMapType})
	if errors.Is(err, bolterrors.ErrTimeout) {
		err = ErrInUse
	}
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	if err := db.Update(prepareBolt); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), db.Close())
	}
	return &Store{bolt{db}}, nil
}

func prepareBolt(tx *bbolt.Tx) error {
	for _, name := range []string{boltAssets, boltDocuments, boltNotes, boltTrash, boltLog, boltPending, boltStates} {
		if _, err := tx.CreateBucketIfNotExists([]byte(name)); err != nil {
			return err
		}
	}
	_, err := boltHead(tx)
	return err
}

func (s bolt) Close() error { return s.db.Close() }

func (s bolt) update(_ context.Context, ids []string, edit func(*batch)) error {
	tx, err := s.db.Begin(true)
	if err != nil {
		return err
	}
	defer tx.Rollback() //nolint:errcheck // it fails only after Commit
	head, err := boltHead(tx)
	if err != nil {
		return err
	}
	before, err := getMany[record](tx, ids)
	if err != nil {
		return err
	}
	b := newBatch(head, before)
	if edit(b); b.empty() {
		return nil
	}
	if err := writeBatch(tx, b); err != nil {
		return err
	}
	return tx.Commit()
}

func writeBatch(tx *bbolt.Tx, b *batch) error {
	errs := []error{put(tx, boltNotes, headNote, b.head)}
	for id, r := range b.after {
		for _, entry := range indexEntries(b.before[id].Asset) {
			errs = append(errs, bucket(tx, entry.bucket).Delete(entry.key))
		}
		for _, entry := range indexEntries(r.Asset) {
			errs = append(errs, bucket(tx, entry.bucket).Put(entry.key, entry.value))
		}
		errs = append(errs, put(tx, boltAssets, id, r))
	}
	for id, doc := range b.documents {
		if doc == nil {
			errs = append(errs, bucket(tx, boltDocuments).Delete([]byte(id)))
		} else {
			errs = append(errs, put(tx, boltDocuments, id, doc))
		}
	}
	for _, name := range b.trash {
		errs = append(errs, bucket(tx, boltTrash).Put([]byte(name), nil))
	}
	return errors.Join(errs...)
}

type indexEntry struct {
	bucket     string
	key, value []byte
}

func indexEntries(a asset.Asset) []indexEntry {
	if a.State == "" {
		return nil
	}
	entries := []indexEntry{
		{boltLog, seqKey(a.Seq), []byte(a.ID)},
		{boltStates, []byte(statePrefix(a.State) + a.ID), nil},
	}
	if a.State == asset.Pending {
		entries = append(entries, indexEntry{boltPending, seqKey(a.Seq), []byte(a.ID)})
	}
	return entries
}

func (s bolt) ForgetTrash(_ context.Context, names []string) error {
	return s.db.Update(func(tx *bbolt.Tx) error {
		for _, name := range names {
			if err := bucket(tx, boltTrash).Delete([]byte(name)); err != nil {
				return err
			}
		}
		return nil
	})
}

func (s bolt) setNote(_ context.Context, name string, value any) error {
	return s.db.Update(func(tx *bbolt.Tx) error { return put(tx, boltNotes, name, value) })
}

func statePrefix(state asset.State) string { return string(state) + "/" }

func seqKey(seq int64) []byte { return binary.BigEndian.AppendUint64(nil, uint64(seq)) }

func bucket(tx *bbolt.Tx, name string) *bbolt.Bucket { return tx.Bucket([]byte(name)) }

func put(tx *bbolt.Tx, name, key string, value any) error {
	data, err := codec.Marshal(value)
	if err != nil {
		return err
	}
	return bucket(tx, name).Put([]byte(key), data)
}

func get(tx *bbolt.Tx, name, key string, value any) (found bool, err error) {
	data := bucket(tx, name).Get([]byte(key))
	if data == nil {
		return false, nil
	}
	return true, codec.Unmarshal(data, value)
}
