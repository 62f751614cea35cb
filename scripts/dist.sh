#!/usr/bin/env bash
# Usage: scripts/dist.sh FOLDER OS/ARCH...
# Writes a release archive for each platform into FOLDER, and SHA256SUMS. "make dist" runs it with Go's settings.
set -euo pipefail
mkdir -p "$1"
out=$(cd "$1" && pwd)
shift
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
umask 022
export COPYFILE_DISABLE=1 # or macOS's tar adds a ._ file for each file

# copy_licences FOLDER copies the licence texts of Go and of each module that is linked for GOOS and GOARCH.
copy_licences() {
	mkdir -p "$1/go"
	install -m 644 "$(go env GOROOT)"/{LICENSE,PATENTS} "$1/go"
	go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{"\n"}}{{end}}{{end}}' ./cmd/niyet | sort -u |
		while read -r module folder; do
			(cd "$folder" && find . -type f ! -name '*.go') |
				grep -iE '/(licen[cs]e|copying|notice|patents|attrib)[^/]*$' |
				while read -r file; do
					mkdir -p "$(dirname "$1/$module/$file")"
					install -m 644 "$folder/$file" "$1/$module/$file"
				done || { echo "cannot copy a licence of $module from $folder" >&2 && exit 1; }
		done
}

for platform; do
	export GOOS=${platform%/*} GOARCH=${platform#*/}
	stage=$work/stage
	mkdir "$stage"
	# Go stamps the binary with the commit's tag, or else with its date and hash.
	go build -trimpath -buildvcs=auto -ldflags='-s -w' -o "$stage/" ./cmd/niyet
	version=$(go version -m "$stage"/niyet* | awk '$1 == "mod" { print $3 }' | tr -d '()')

	cp -R README.md CHANGELOG.md LICENSE NOTICE docs examples "$stage"
	find "$stage/examples" \( -name '*.go' -o -name '*.niyet' \) -delete
	copy_licences "$stage/licenses"

	name=niyet-$version-$GOOS-$GOARCH
	mv "$stage" "$work/$name"
	if [ "$GOOS" = windows ]; then
		(cd "$work" && zip -qrX - "$name") >"$out/$name.zip"
	else
		tar -czf "$out/$name.tar.gz" --numeric-owner -C "$work" "$name"
	fi
done

cd "$out"
if command -v sha256sum >/dev/null; then sha256sum niyet-*; else shasum -a 256 niyet-*; fi | tee SHA256SUMS
