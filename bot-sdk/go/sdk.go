// The half of the bindings that is the same for every game.

package main

import (
	"time"
	"unsafe"
)

// Grid holds cells in rows, the top row first.
type Grid[T any] struct {
	Width, Height int32
	Cells         []T
}

func (grid Grid[T]) Contains(x, y int32) bool {
	return uint32(x) < uint32(grid.Width) && uint32(y) < uint32(grid.Height)
}

// At panics outside the grid.
func (grid Grid[T]) At(x, y int32) T {
	if !grid.Contains(x, y) {
		panic("the cell is outside the grid")
	}
	return grid.Cells[y*grid.Width+x]
}

// Ranks says how a match ended. Rank 1 is the best, and ranks may be shared. All is in the game's order of players.
type Ranks struct {
	Mine int32
	All  []int32
}

// FuelLeft is the fuel left in this turn, bank included. Ten fuel is one virtual nanosecond.
//
//go:wasmimport arena fuel_left
func FuelLeft() int64

// Clock is the virtual time that this bot has spent in the match.
//
//go:wasmimport arena clock
func Clock() time.Duration

// The log, random numbers and storage are Go's own: os.Stderr, math/rand, and files under /data.

var _block []uint32

//go:wasmexport arena_block
func _lend(size int32) unsafe.Pointer {
	_block = make([]uint32, size/4+1)
	return unsafe.Pointer(&_block[0])
}

//go:wasmexport arena_turn
func _turn(shared, own, action unsafe.Pointer) {
	view := _view(shared, own)
	_reply(action, turn(&view))
}

//go:wasmexport arena_finish
func _finish(shared, own unsafe.Pointer, all *int32, seats, mine int32) {
	view := _view(shared, own)
	finish(&view, Ranks{mine, unsafe.Slice(all, seats)})
}

func main() {}

func _one[T any](part unsafe.Pointer, slot int) T {
	return *(*T)(unsafe.Add(part, slot))
}

func _list[T any](part unsafe.Pointer, slot int) []T {
	descriptor := _one[[2]int32](part, slot)
	return unsafe.Slice((*T)(unsafe.Add(part, descriptor[0])), descriptor[1])
}

func _grid[T any](part unsafe.Pointer, slot int) Grid[T] {
	descriptor := _one[[3]int32](part, slot)
	width, height := descriptor[1], descriptor[2]
	return Grid[T]{width, height, unsafe.Slice((*T)(unsafe.Add(part, descriptor[0])), width*height)}
}

func _reply[T any](action unsafe.Pointer, value T) {
	*(*T)(action) = value
}
