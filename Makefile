# Go fetches this toolchain if it is not the installed one. The experiment turns on vector instructions.
export GOTOOLCHAIN = go1.27.3
export GOEXPERIMENT = simd
export CGO_ENABLED = 0
# Builds, tests and linters then share one compile.
export GOFLAGS += -trimpath

.PHONY: build build-cuda demo test test-browser test-install test-neo4j test-sparql test-models fuzz install dist lint bench

build:
	go build -o bin/niyet ./cmd/niyet

build-cuda:
	go build -tags cuda -o bin/niyet-cuda ./cmd/niyet

demo: build
	bin/niyet train examples/travel/train.yml -o bin/travel.niyet
	@echo
	bin/niyet parse bin/travel.niyet --table \
		"I need a ticket from Lisbon to NYC tomorrow" \
		"please cancel booking KT4X9Z" \
		"will it rain in Reykjavik on Friday?" \
		"my boiler is leaking"
	@echo
	bin/niyet train examples/rail/en -o bin/rail-en.niyet
	@echo
	bin/niyet ask bin/rail-en.niyet --table \
		"What are the duties of the fire brigade in Corvale?" \
		"Which plan is in force in Brigthwick?" \
		"How do I contact the police?" \
		"my boiler is leaking"
	bin/niyet train examples/rail/zh -o bin/rail-zh.niyet
	@echo
	bin/niyet ask bin/rail-zh.niyet --table \
		"澜川二级响应有哪些措施？" \
		"兰川的应急预案叫什么？" \
		"二级响应有哪些措施？" \
		"今天晚饭吃什么？"

test:
	go test ./...

# Drives the web page in Chromium.
test-browser:
	go test -count=1 ./internal/serve/page ./internal/report -browser

# Uses this platform's archive, "make install" and the Go package outside the checkout. Needs curl.
test-install:
	scripts/test-install.sh

# Needs a JDK (17 or 21) and Maven, which fetches Neo4j. The tests start and stop the server.
test-neo4j:
	go test -count=1 ./internal/graph/neo4j -neo4j

# Needs Virtuoso (Debian's virtuoso-opensource-7-bin), which the tests start and stop on loopback.
# NIYET_WIKIDATA_REPLIES may name a folder of recorded replies from Wikidata.
test-sparql:
	go test -count=1 ./internal/knowledge/source -sparql

# Compares real encoders and tokenizers with Hugging Face's own libraries, and trains on the default ones.
# NIYET_SENTENCES may name a file of sentences, one a line, for the tokenizers.
NIYET_PYTHON ?= $(CURDIR)/bin/models-venv/bin/python
export NIYET_PYTHON
test-models: $(NIYET_PYTHON)
	go test -count=1 -timeout 60m -p 1 -run 'Real' . ./internal/checkpoint/subword ./internal/neural/network -models

$(CURDIR)/bin/models-venv/bin/python:
	python3 -m venv bin/models-venv
	bin/models-venv/bin/pip install --quiet -r internal/checkpoint/testdata/requirements.txt || { rm -r bin/models-venv; exit 1; }

# Runs each fuzz target in turn. A failing input is saved in its package's testdata/fuzz, where "make test" then runs it.
# Only our own code counts for coverage, which spares building and following every library.
FUZZ = -test.fuzztime 30s
fuzz:
	@for package in fuzz graph/cypher knowledge sentence; do \
		go test -c -gcflags='github.com/niyet-nlu/niyet/...=-d=libfuzzer' -o bin/fuzz.test ./internal/$$package || exit 1; \
		for target in $$(bin/fuzz.test -test.list '^Fuzz'); do \
			echo "== $$target"; \
			(cd internal/$$package && "$(CURDIR)/bin/fuzz.test" -test.run '^$$' -test.fuzz "^$$target\$$" \
				-test.fuzzcachedir "$(CURDIR)/bin/fuzz" -test.fuzzminimizetime 0 $(FUZZ)) || exit 1; \
		done; \
	done

install:
	go install ./cmd/niyet

# For fewer archives: make dist PLATFORMS="linux/amd64 darwin/arm64"
PLATFORMS = linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
dist:
	rm -rf dist
	scripts/dist.sh dist $(PLATFORMS)

lint:
	@unformatted=$$("$$(go env GOROOT)/bin/gofmt" -l .) && \
		if [ -n "$$unformatted" ]; then echo "run gofmt -w on:" $$unformatted; exit 1; fi
	go vet ./...
	go vet -tags cuda ./internal/neural/network
	go tool staticcheck ./...

# Flags go in BENCH: make bench BENCH=-h
bench:
	go run ./bench $(BENCH)
