package served

import (
	"fmt"

	"github.com/stretchr/testify/require"
	"go.mongodb.org/mongo-driver/v2/bson"
	"go.mongodb.org/mongo-driver/v2/mongo"

	"github.com/blobworld/blobworld/internal/measure/search/library"
)

// stored reports the bytes kept for each photo. Only the examples have real documents and thumbnails.
func (d *deployment) stored(db *mongo.Database) {
	var assets struct {
		Size           float64
		StorageSize    float64 `bson:"storageSize"`
		TotalIndexSize float64 `bson:"totalIndexSize"`
	}
	require.NoError(d, db.RunCommand(d.Context(), bson.M{"collStats": "assets"}).Decode(&assets))
	each := func(name string, total float64, count int) {
		report(name, fmt.Sprintf("%.0f bytes", total/float64(count)))
	}
	each("asset record", assets.Size, d.size)
	each("asset record on disk, with its indexes", assets.StorageSize+assets.TotalIndexSize, d.size)

	var documents, thumbnails float64
	for number := range d.photos.Examples {
		id := library.ExampleID(number)
		document, err := db.Collection("documents").FindOne(d.Context(), bson.M{"_id": id}).Raw()
		require.NoError(d, err)
		thumbnail, err := d.api.Picture(d.Context(), id, "thumbnail")
		require.NoError(d, err)
		documents, thumbnails = documents+float64(len(document)), thumbnails+float64(len(thumbnail))
	}
	each("document", documents, len(d.photos.Examples))
	each("thumbnail", thumbnails, len(d.photos.Examples))
}
