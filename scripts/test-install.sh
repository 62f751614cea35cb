#!/usr/bin/env bash
# Installs niyet in each way that docs/install.md and docs/go.md give, Docker aside, and uses it outside the checkout.
# "make test-install" runs it with Go's settings. Every build has -trimpath, so that they share what is compiled.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server" || true; rm -rf "$work"' EXIT
cd "$work"
unset NIYET_TOKEN

fail() {
	echo "FAIL: $*" >&2
	exit 1
}

# expect TEXT COMMAND... fails unless the command succeeds and prints the text.
expect() {
	local got
	got=$("${@:2}") || fail "${*:2}: status $?: $got"
	[[ $got == *"$1"* ]] || fail "${*:2}: want $1, got $got"
}

# use NIYET PROJECT trains the project, and asks the model a question directly and through a server.
use() {
	local question='Which floor is Sales on in Lisbon?' answer='Sales is on floor 2 in Lisbon.' url=
	rm -f offices.niyet
	"$1" train "$2" -o offices.niyet >/dev/null
	expect "$answer" "$1" ask offices.niyet "$question"

	: >server.log
	"$1" serve offices.niyet --addr 127.0.0.1:0 2>>server.log &
	server=$!
	for _ in {1..300}; do
		url=$(sed -n '/"msg":"listening"/s/.*"url":"\([^"]*\)".*/\1/p' server.log)
		[ -z "$url" ] || break
		sleep 0.1
	done
	[ -n "$url" ] || fail "the server did not start: $(cat server.log)"
	local curl=(curl -fsS --max-time 30 --noproxy '*' -H 'Content-Type: application/json')
	expect "$answer" "${curl[@]}" "$url/v1/ask" -d "{\"text\": \"$question\"}"
	expect '"value":"Lisbon"' "${curl[@]}" "$url/model/parse" -d "{\"text\": \"$question\"}"
	kill "$server"
	wait "$server" || fail "the server ended with status $?: $(cat server.log)"
	server=
}

echo "An unpacked archive"
system=$(go env GOHOSTOS) processor=$(go env GOHOSTARCH)
"$checkout/scripts/dist.sh" dist "$system/$processor"
tar -xzf dist/*.tar.gz
unpacked=$(echo niyet-*)
version=$("$unpacked/niyet" --version | awk '{ print $3 }' | tr -d '()')
[ "$unpacked" = "niyet-$version-$system-$processor" ] || fail "$unpacked says that its version is $version"
for file in README.md LICENSE NOTICE docs/install.md licenses/go/LICENSE licenses/github.com/gomlx/gomlx/LICENSE; do
	[ -s "$unpacked/$file" ] || fail "the archive lacks $file"
done
use "$unpacked/niyet" "$unpacked/examples/offices/en"

echo "make install"
GOBIN=$work/bin make -s -C "$checkout" install
bin/niyet init offices --graph >/dev/null
use bin/niyet offices

echo "Another Go module"
mkdir bot
cd bot
../bin/niyet init >/dev/null
cat >main.go <<'GO'
package main

import (
	"context"
	"fmt"
	"log"

	"github.com/niyet-nlu/niyet"
)

func main() {
	data, err := niyet.Read([]string{"train.yml"}, niyet.ReadOptions{})
	if err != nil {
		log.Fatal(err)
	}
	model, err := niyet.Train(context.Background(), data, niyet.TrainOptions{})
	if err != nil {
		log.Fatal(err)
	}
	p, err := model.Parse("a ticket from Rome to Oslo")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(p.Intent.Name)
	for _, e := range p.Entities {
		fmt.Print(" ", e.Role, "=", e.Value)
	}
}
GO
go mod init example.com/bot
go mod edit -require github.com/niyet-nlu/niyet@v0.0.0 -replace "github.com/niyet-nlu/niyet=$checkout"
go mod tidy
expect 'book_flight from=Rome to=Oslo' go run -trimpath .

echo ok
