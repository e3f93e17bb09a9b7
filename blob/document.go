// Package blob is the vocabulary that every role shares: regions, the document
// that holds a photo's analysis, and the layout of the descriptors in it.
//
// Coordinates run from 0 to 1 from the top left of the upright photo.
package blob

// FormatVersion numbers the stored shape of a Document.
const FormatVersion = 1

// AnalysisVersion numbers the method that fills a Document. Descriptors of
// different versions cannot be compared, so a change starts a reindex.
const AnalysisVersion = 1

// Document is the whole analysis of one photo. It depends on the pixels alone.
type Document struct {
	Description `bson:",inline"`

	// Layout numbers, from 1, the cells that all regions are made of.
	Layout Map `json:"layout" bson:"layout"`
	// Cells lists for each region, in order of id, its values in Layout, ascending.
	Cells [][]byte `json:"cells" bson:"cells"`

	// Skin is 255 on skin and 0 elsewhere.
	Skin   Map    `json:"skin" bson:"skin"`
	Traces Traces `json:"traces" bson:"traces"`
	Glance Glance `json:"glance" bson:"glance"`

	Signature Signature `json:"signature" bson:"signature"`
}

// Description is the part of a Document that users see.
type Description struct {
	Format   int `json:"format" bson:"format" doc:"Version of the document's shape."`
	Analysis int `json:"analysis" bson:"analysis" doc:"Version of the analysis that made it."`
	Width    int `json:"width" bson:"width" doc:"Width of the upright original in pixels."`
	Height   int `json:"height" bson:"height" doc:"Height of the upright original in pixels."`

	Blobs   []Region `json:"blobs" bson:"blobs" doc:"The regions that partition the photo, largest first."`
	Regions []Region `json:"regions" bson:"regions" doc:"Further searchable regions, which may overlap the blobs."`
	Palette []Swatch `json:"palette" bson:"palette" doc:"The photo's named colours, commonest first."`
	Tags    []string `json:"tags" bson:"tags" doc:"Confident concepts and colours."`

	Grouping `bson:",inline"`

	Figure Figure `json:"figure" bson:"figure" doc:"Whether the photo may show a body with much bare skin."`
}

// Public returns what the API shows of the document.
func (d *Document) Public() *Description {
	public := d.Description
	public.Dots, public.Lines = d.Traces.Dots.Counts(), d.Traces.Lines.Counts()
	return &public
}

// Swatch is one named colour of a photo.
type Swatch struct {
	Name  string  `json:"name" bson:"name" doc:"One of the 13 colour names."`
	Hex   string  `json:"hex" bson:"hex" doc:"Mean sRGB colour of its pixels."`
	Share float32 `json:"share" bson:"share" doc:"Share of the opaque pixels."`
}

// BlobMap gives each pixel its blob's id, and 0 where the photo is transparent.
func (d *Document) BlobMap() Map {
	var blobOf [256]uint8
	for index, cells := range d.Cells[:min(len(d.Blobs), len(d.Cells))] {
		for _, cell := range cells {
			blobOf[cell] = uint8(index + 1)
		}
	}
	return d.Layout.Relabel(&blobOf)
}

// Region finds a blob or further region by its id.
func (d *Description) Region(id int) (*Region, bool) {
	switch index := id - 1; {
	case index < 0 || index >= len(d.Blobs)+len(d.Regions):
		return nil, false
	case index < len(d.Blobs):
		return &d.Blobs[index], true
	default:
		return &d.Regions[index-len(d.Blobs)], true
	}
}
