package isolate

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image"
	"image/png"

	"github.com/blobworld/blobworld/segmenter/analysis"
	"github.com/blobworld/blobworld/segmenter/decode"
)

// perform does one job in a child. It depends on the file alone, so its errors
// are verdicts on the file.
func perform(job request, photo []byte) (answer reply, err error) {
	picture, err := decode.Photo(photo, job.Side)
	if err != nil {
		return reply{}, err
	}
	switch job.Task {
	case taskAnalyze, taskPaper:
		analyze := analysis.Analyze
		if job.Task == taskPaper {
			analyze = analysis.Paper
		}
		document := analyze(picture.Pixels)
		document.Width, document.Height = picture.Width, picture.Height
		if answer.Document, err = json.Marshal(document); err != nil {
			return reply{}, fmt.Errorf("cannot be analysed: %w", err)
		}
		answer.Image, answer.MediaType, err = picture.Encode()
	case taskPreview:
		answer.Image, answer.MediaType, err = picture.Encode()
	case taskSheet:
		answer.Image, err = encodePNG(analysis.Sheet(analysis.Stages(picture.Pixels)))
	case taskStages:
		answer.Stages, err = encodeStages(analysis.Stages(picture.Pixels))
	}
	return answer, err
}

func encodeStages(drawn []analysis.Stage) ([]Stage, error) {
	stages := make([]Stage, len(drawn))
	for i, stage := range drawn {
		data, err := encodePNG(stage.Image.NRGBA)
		if err != nil {
			return nil, err
		}
		stages[i] = Stage{Name: stage.Name, Title: stage.Title, PNG: data}
	}
	return stages, nil
}

func encodePNG(img image.Image) ([]byte, error) {
	var data bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&data, img); err != nil {
		return nil, fmt.Errorf("cannot be drawn: %w", err)
	}
	return data.Bytes(), nil
}
