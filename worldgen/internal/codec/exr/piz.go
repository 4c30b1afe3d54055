package exr

import (
	"encoding/binary"
	"math/bits"
)

// unpackPIZ takes a bitmap of the 16-bit words that occur, and then a Huffman code of the wavelet transform of their ranks.
func unpackPIZ(b *block, data []byte) []byte {
	words, data := readWordsUsed(data)
	if len(data) < 4 {
		return nil
	}
	ranks := decodeHuffman(data[4:], b.height*b.lineBytes()/2)
	if ranks == nil {
		return nil
	}
	out, start := make([]byte, 2*len(ranks)), 0
	for _, c := range b.channels {
		step := c.bytes() / 2
		plane := ranks[:b.width*b.height*step]
		for word := range step {
			w := wavelet{plane[word:], b.width, b.height, step, len(words) <= 1<<14}
			w.invert()
		}
		for i, rank := range plane {
			if int(rank) >= len(words) {
				return nil
			}
			line, x := i/(b.width*step), i%(b.width*step)
			binary.LittleEndian.PutUint16(out[line*b.lineBytes()+start+2*x:], words[rank])
		}
		ranks, start = ranks[len(plane):], start+b.width*c.bytes()
	}
	return out
}

func readWordsUsed(data []byte) (words []uint16, rest []byte) {
	var span struct{ First, Last uint16 }
	length := 0
	if decode(data, &span) {
		length = max(0, int(span.Last)-int(span.First)+1)
	}
	if len(data) < 4+length || span.Last >= 1<<13 {
		return nil, nil
	}
	words = []uint16{0} // Zero is never listed.
	for i, set := range data[4 : 4+length] {
		for ; set != 0; set &= set - 1 {
			if word := 8*(int(span.First)+i) + bits.TrailingZeros8(set); word != 0 {
				words = append(words, uint16(word))
			}
		}
	}
	return words, data[4+length:]
}

// wavelet is a grid under a Haar transform, with step words from one of its values to the next.
type wavelet struct {
	words               []uint16
	width, height, step int
	narrow              bool // The values have 14 bits, so their sums and differences do not wrap.
}

func (w *wavelet) invert() {
	for size := 1 << (bits.Len(uint(min(w.width, w.height))) - 1); size >= 2; size /= 2 {
		right, below := size/2*w.step, size/2*w.width*w.step
		wholeX, wholeY := w.width/size*size, w.height/size*size
		for y := 0; y < wholeY; y += size {
			for x := 0; x < wholeX; x += size {
				at := (y*w.width + x) * w.step
				w.split(at, at+below)
				w.split(at+right, at+right+below)
				w.split(at, at+right)
				w.split(at+below, at+below+right)
			}
			if at := (y*w.width + wholeX) * w.step; w.width&(size/2) != 0 {
				w.split(at, at+below)
			}
		}
		for x := 0; x < wholeX && w.height&(size/2) != 0; x += size {
			at := (wholeY*w.width + x) * w.step
			w.split(at, at+right)
		}
	}
}

// split turns a mean and a difference back into two values.
func (w *wavelet) split(i, j int) {
	mean, difference := w.words[i], w.words[j]
	if w.narrow {
		first := mean + difference&1 + uint16(int16(difference)>>1)
		w.words[i], w.words[j] = first, first-difference
		return
	}
	second := mean - difference>>1
	w.words[i], w.words[j] = difference+second-1<<15, second
}
