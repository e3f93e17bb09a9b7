// Package codec is the BSON of messages and of both stores.
package codec

import (
	"bytes"
	"reflect"

	"go.mongodb.org/mongo-driver/v2/bson"

	"github.com/blobworld/blobworld/blob"
)

// Registry is BSON's own, with outlines packed. It is never changed.
var Registry = func() *bson.Registry {
	registry := bson.NewRegistry()
	registry.RegisterTypeEncoder(reflect.TypeFor[blob.Outline](), bson.ValueEncoderFunc(encodeOutline))
	registry.RegisterTypeDecoder(reflect.TypeFor[blob.Outline](), bson.ValueDecoderFunc(decodeOutline))
	return registry
}()

// Marshal is bson.Marshal with Registry.
func Marshal(value any) ([]byte, error) {
	var data bytes.Buffer
	encoder := bson.NewEncoder(bson.NewDocumentWriter(&data))
	encoder.SetRegistry(Registry)
	err := encoder.Encode(value)
	return data.Bytes(), err
}

// Unmarshal is bson.Unmarshal with Registry. The value keeps no hold on data.
func Unmarshal(data []byte, value any) error {
	decoder := bson.NewDecoder(bson.NewDocumentReader(bytes.NewReader(data)))
	decoder.SetRegistry(Registry)
	return decoder.Decode(value)
}
