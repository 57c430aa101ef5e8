package main

import (
	"bufio"
	"fmt"
	"os"
)

func main() {
	turns := 0
	for views := bufio.NewScanner(os.Stdin); views.Scan(); turns++ {
		fmt.Println([]string{"right", "left"}[turns%2])
	}
	fmt.Fprintln(os.Stderr, turns, "turns")
}
