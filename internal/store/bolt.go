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
	boltAssets    = "assets"    // id: entry
	boltDocuments = "documents" // id: document
	boltRecords   = "records"   // key: the head, or a record's data
	boltTrash     = "trash"     // file name: nothing
	boltTallies   = "tallies"   // group, NUL, the tally's id: tally
	boltLog       = "log"       // seq: id
	boltPending   = "pending"   // seq: id
	boltFeed      = "feed"      // place: id
	boltShelves   = "shelves"   // shelf, NUL, id: nothing
	boltKeys      = "keys"      // key in the source, NUL, id: nothing
)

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
	if err := prepareBolt(db); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), db.Close())
	}
	return &Store{bolt{db}}, nil
}

// prepareBolt writes only to a new file, so an old one opens on a full disk.
func prepareBolt(db *bbolt.DB) error {
	prepared, err := view(bolt{db}, func(tx *bbolt.Tx) (bool, error) {
		if bucket(tx, boltRecords) == nil {
			return false, nil
		}
		_, err := boltHead(tx)
		return true, err
	})
	if prepared || err != nil {
		return err
	}
	return db.Update(func(tx *bbolt.Tx) error {
		for _, name := range []string{boltAssets, boltDocuments, boltRecords, boltTrash, boltTallies, boltLog, boltPending, boltFeed, boltShelves, boltKeys} {
			if _, err := tx.CreateBucketIfNotExists([]byte(name)); err != nil {
				return err
			}
		}
		return put(tx, boltRecords, headKey, Head{Format: format})
	})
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
	before, err := getMany[entry](tx, ids)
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
	errs := []error{put(tx, boltRecords, headKey, b.head)}
	for id, r := range b.after {
		for _, row := range indexRows(b.before[id]) {
			errs = append(errs, bucket(tx, row.bucket).Delete(row.key))
		}
		for _, row := range indexRows(r) {
			errs = append(errs, bucket(tx, row.bucket).Put(row.key, row.value))
		}
		errs = append(errs, put(tx, boltAssets, id, r))
	}
	for _, change := range b.tallies {
		errs = append(errs, addTally(tx, change))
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

func addTally(tx *bbolt.Tx, change tally) error {
	sum := tally{ID: change.ID, Counts: Counts{}}
	if _, err := get(tx, boltTallies, pair(change.Groups[0], change.ID), &sum); err != nil {
		return err
	}
	sum.Counts.add(change.Counts)
	var errs []error
	for _, group := range change.Groups {
		if key := pair(group, change.ID); sum.Counts.Total() == 0 {
			errs = append(errs, bucket(tx, boltTallies).Delete([]byte(key)))
		} else {
			errs = append(errs, put(tx, boltTallies, key, sum))
		}
	}
	return errors.Join(errs...)
}

type indexRow struct {
	bucket     string
	key, value []byte
}

func indexRows(e entry) []indexRow {
	if e.State == "" {
		return nil
	}
	id := []byte(e.ID)
	rows := []indexRow{{boltLog, seqKey(e.Seq), id}, {boltFeed, seqKey(e.Place), id}}
	if e.State == asset.Pending {
		rows[1] = indexRow{boltPending, seqKey(e.Seq), id}
	}
	for _, shelf := range shelvesOf(e.Asset) {
		rows = append(rows, indexRow{boltShelves, []byte(pair(shelf, e.ID)), nil})
	}
	if e.Exists() && e.Content.Origin != asset.Uploaded {
		rows = append(rows, indexRow{boltKeys, []byte(pair(e.Content.Key, e.ID)), nil})
	}
	return rows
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

func (s bolt) editRecords(_ context.Context, stamp record, keys span, edit func([]record) ([]record, error)) error {
	return s.db.Update(func(tx *bbolt.Tx) error {
		changes, err := edit(boltSpan(tx, keys))
		if err != nil {
			return err
		}
		for _, r := range append(changes, stamp) {
			if r.Data == nil {
				err = errors.Join(err, bucket(tx, boltRecords).Delete([]byte(r.Key)))
			} else {
				err = errors.Join(err, bucket(tx, boltRecords).Put([]byte(r.Key), r.Data))
			}
		}
		return err
	})
}

func pair(first, second string) string { return first + "\x00" + second }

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
	if err := codec.Unmarshal(data, value); err != nil {
		return true, fmt.Errorf("%w: %q among the %s: %w", ErrDamaged, key, name, err)
	}
	return true, nil
}
