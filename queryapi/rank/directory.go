package rank

import "hash/maphash"

// place is where a photo is stored.
type place struct{ shelf, slot uint16 }

// directory finds a photo's place by its id, in a tenth of the memory of a map
// of strings: it keeps a short hash, and checks the id that is stored there.
type directory struct {
	hash   func(id string) uint32
	idAt   func(place) []byte
	byHash map[uint32]place
	// collided has the ids whose hash was taken.
	collided map[string]place
}

func newDirectory(idAt func(place) []byte) directory {
	seed := maphash.MakeSeed()
	return directory{
		hash: func(id string) uint32 { return uint32(maphash.String(seed, id)) },
		idAt: idAt, byHash: map[uint32]place{}, collided: map[string]place{},
	}
}

func (d *directory) len() int { return len(d.byHash) + len(d.collided) }

func (d *directory) find(id string) (place, bool) {
	if p, ok := d.byHash[d.hash(id)]; ok && string(d.idAt(p)) == id {
		return p, true
	}
	p, ok := d.collided[id]
	return p, ok
}

func (d *directory) set(id string, p place) {
	hash := d.hash(id)
	if other, ok := d.byHash[hash]; ok && string(d.idAt(other)) != id {
		d.collided[id] = p
		return
	}
	delete(d.collided, id)
	d.byHash[hash] = p
}

// take finds an id and forgets it.
func (d *directory) take(id string) (place, bool) {
	p, ok := d.find(id)
	if _, collided := d.collided[id]; collided {
		delete(d.collided, id)
	} else if ok {
		delete(d.byHash, d.hash(id))
	}
	return p, ok
}
