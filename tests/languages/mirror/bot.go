package main

import "os"

var number = map[bool]int32{true: 1}

func turn(view *View) [2]Order {
	cell := view.Cells.At(68, 49)
	flags := view.Flags[1] + 2*number[cell.Lit] + 4*number[cell.Wet] + 8*number[view.Ready]
	return [2]Order{view.Orders[1], Order_go(flags+16*int32(cell.Shade)+cell.Depth+view.Numbers[2], view.Last.Y())}
}

func finish(view *View, ranks Ranks) {
	for _, key := range []string{"c", "a", "b"} {
		os.WriteFile("/data/"+key, []byte("kept"), 0o600)
	}
	if os.Remove("/data/b") != nil || FuelLeft() <= 0 || Clock() <= 0 {
		return
	}
	keys, _ := os.ReadDir("/data")
	for _, key := range keys {
		print(key.Name())
	}
	value, _ := os.ReadFile("/data/a")
	println("", string(value))
	panic("on purpose")
}
