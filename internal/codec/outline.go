package codec

import (
	"encoding/binary"
	"errors"
	"math"
	"reflect"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/blobworld/blobworld/blob"
)

// An outline is one binary field: for each ring a uvarint count, then x and y of
// each point as little-endian float32. As nested arrays a point would take 31
// bytes, and outlines most of a document's size and coding time.
const pointSize = 8

var errBadOutline = errors.New("damaged outline")

func encodeOutline(_ bson.EncodeContext, w bson.ValueWriter, value reflect.Value) error {
	if value.IsNil() {
		return w.WriteNull()
	}
	var data []byte
	for _, ring := range value.Interface().(blob.Outline) {
		data = binary.AppendUvarint(data, uint64(len(ring)))
		for _, point := range ring {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(point[0]))
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(point[1]))
		}
	}
	return w.WriteBinary(data)
}

func decodeOutline(_ bson.DecodeContext, r bson.ValueReader, value reflect.Value) error {
	if r.Type() == bson.TypeNull {
		value.SetZero()
		return r.ReadNull()
	}
	data, _, err := r.ReadBinary()
	if err != nil {
		return err
	}
	outline := blob.Outline{}
	for len(data) > 0 {
		count, size := binary.Uvarint(data)
		if size <= 0 || count > uint64(len(data)-size)/pointSize {
			return errBadOutline
		}
		data = data[size:]
		ring := make([]blob.Point, count)
		for i := range ring {
			ring[i] = blob.Point{
				math.Float32frombits(binary.LittleEndian.Uint32(data)),
				math.Float32frombits(binary.LittleEndian.Uint32(data[4:])),
			}
			data = data[pointSize:]
		}
		outline = append(outline, ring)
	}
	value.Set(reflect.ValueOf(outline))
	return nil
}
