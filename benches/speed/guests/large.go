// A duellist that links much of Go's library, to make a module of about 8 MB.
package main

import (
	"encoding/json"
	"encoding/xml"
	"go/format"
	"io"
	"math/big"
	"regexp"
	"text/template"
)

func turn(view *View) Play {
	if view.Turn < 0 {
		text, _ := json.Marshal(view)
		_ = xml.Unmarshal(text, view)
		text, _ = format.Source(regexp.MustCompile("x+").Find(text))
		_ = template.Must(template.New("").Parse(string(text))).Execute(io.Discard, big.NewInt(int64(len(text))))
	}
	return Play{Tactic: Tactic_Chop}
}

func finish(view *View, ranks Ranks) {}
