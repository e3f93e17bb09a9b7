package main

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/blobworld/blobworld/blob"
	"github.com/blobworld/blobworld/queryapi/query"
)

const vectorSize = blob.ColorMixSize + blob.TextureMixSize

// peer is peer.py.
type peer struct {
	cmd     *exec.Cmd
	input   io.WriteCloser
	answers *bufio.Reader
}

func startPeer(python, script string) (*peer, error) {
	cmd := exec.Command(python, script, strconv.Itoa(vectorSize), strconv.Itoa(query.DefaultLimit)) //nolint:gosec // the user names them
	cmd.Stderr = os.Stderr
	input, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	output, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	return &peer{cmd, input, bufio.NewReader(output)}, cmd.Start()
}

func (p *peer) send(verb byte, regions ...*blob.Descriptor) error {
	message := binary.LittleEndian.AppendUint32([]byte{verb}, uint32(len(regions)))
	for _, region := range regions {
		message = append(append(message, region.Block(blob.ColorMix)...), region.Block(blob.TextureMix)...)
	}
	_, err := p.input.Write(message)
	return err
}

func (p *peer) add(regions []*blob.Descriptor) error { return p.send('a', regions...) }

// search returns the least squared distance in stored steps.
func (p *peer) search(region *blob.Descriptor) (took time.Duration, nearest float64, err error) {
	var seconds float64
	if err = p.send('s', region); err == nil {
		_, err = fmt.Fscanln(p.answers, &seconds, &nearest)
	}
	return time.Duration(seconds * float64(time.Second)), nearest, err
}

func (p *peer) close() error { return errors.Join(p.input.Close(), p.cmd.Wait()) }
