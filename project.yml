title: "spacy-bioevent"
description: >
  Rebuilds the bundled model from public corpora. With no network, set BIOEVENT_ASSETS to a folder
  that holds them. Set BIOEVENT_UNLABELLED to any file of abstracts for the teacher to label; by
  default it labels those of the gene corpora.

vars:
  # Hugging Face names, with commas between. For the linear model alone, without torch:
  # spacy project run all . --vars.teacher ""
  teacher: "sentence-transformers/all-mpnet-base-v2"
  step: "python -m spacy_bioevent.workflow"

directories: ["assets", "corpus", "training", "metrics", "packages"]

# The convert step checks what these hold, since archives of one commit differ in their bytes.
assets:
  - dest: "assets/bionlp-st-2009.tar.gz"
    url: "https://github.com/openbiocorpora/bionlp-st-2009/archive/fd20982ea72ae1e99cca5c975be13f7b27500175.tar.gz"
  - dest: "assets/bionlp-st-2011-ge.tar.gz"
    url: "https://github.com/openbiocorpora/bionlp-st-2011-ge/archive/8d588346aecbaff4d3400e095ba969d697cdb8a7.tar.gz"
    description: "For non-profit research only; used to evaluate, never to train"
  - dest: "assets/bionlp-st-2013-ge.tar.gz"
    url: "https://github.com/openbiocorpora/bionlp-st-2013-ge/archive/4d1b996adc1209aa350816880ded055d1e8a0c8d.tar.gz"
  - dest: "assets/bionlp-st-2011-epi.tar.gz"
    url: "https://github.com/openbiocorpora/bionlp-st-2011-epi/archive/9e9b686175015e1adc629d3ee3857be004dcd923.tar.gz"
  - dest: "assets/bionlp-st-2011-id.tar.gz"
    url: "https://github.com/openbiocorpora/bionlp-st-2011-id/archive/e67c70a4ae62a90b3d5060a8af9f1f8d6f9dc969.tar.gz"
  - dest: "assets/bionlp-st-2013-cg.tar.gz"
    url: "https://github.com/openbiocorpora/bionlp-st-2013-cg/archive/b4a603dee25bd6ac5636017c2be41fd2edc52a3e.tar.gz"
    description: "CC BY-SA; used to evaluate, never to train the bundled model"
  - dest: "assets/genia-dependency-trees.tar.gz"
    url: "https://github.com/allenai/genia-dependency-trees/archive/a155b14b6e852f57cb1c8ef760d3f23a3ea60e6e.tar.gz"
  - dest: "assets/nlm-gene.txt"
    url: "https://raw.githubusercontent.com/ncbi/AIONER/b8fa941dc8f49e1c99756832da0c61e9c58dcef8/data/pubtator/NLMgene_Train.PubTator"
  - dest: "assets/bc2gm.tar.gz"
    url: "https://github.com/spyysalo/bc2gm-corpus/archive/018161681145daf751af037cb890f3a54f62a74d.tar.gz"
  - dest: "assets/drugprot.zip"
    url: "https://raw.githubusercontent.com/oztasoi/biocreative-track-one/740ce9a4410bdd6dc9071ff9bf749bdce4dbbed0/competition/drugprot-gs-training-development.zip"

workflows:
  all: [assets, convert, analyser, train, evaluate, package]
  reproduce: [assets, compare]
  demo: [demo-convert, demo-train, demo-evaluate, demo-package]

# No step is skipped: weasel would not notice that the code has changed.
commands:
  - name: assets
    help: "Fetch the corpora, or copy them from BIOEVENT_ASSETS, and unpack them"
    script: ["${vars.step} assets project.yml corpus/raw"]
    no_skip: true

  - name: convert
    help: "Verify the corpora, drop documents that are in an evaluation set, and write DocBins"
    script: ["${vars.step} convert corpus/raw corpus"]
    no_skip: true

  - name: analyser
    help: "Train the gene tagger and the parser"
    script: ["${vars.step} analyser corpus training/analyser"]
    deps: ["corpus/ge.spacy", "corpus/treebank.conllu"]
    no_skip: true

  - name: train
    help: "Train the event model. Teaching goes on from the stages in training/stages"
    script: ["${vars.step} train corpus training/analyser training/model --teacher=${vars.teacher} --stages training/stages"]
    deps: ["corpus/ge.spacy", "training/analyser"]
    no_skip: true

  - name: evaluate
    help: "Score the model on the development sets"
    script: ["${vars.step} evaluate training/model corpus/raw metrics/scores.md"]
    deps: ["training/model"]
    no_skip: true

  - name: package
    help: "Make the model the bundled one, and an installable pipeline"
    script:
      - "${vars.step} bundle training/model spacy_bioevent/pretrained"
      - "python -m spacy package training/model packages --name bioevent --build none --force"
    deps: ["training/model"]
    no_skip: true

  - name: compare
    help: "Train the papers' systems on GE09 with three seeds, and write one table"
    script: ["${vars.step} reproduce corpus/raw metrics/reproduce.md"]
    no_skip: true

  - name: demo-convert
    script: ["python -m spacy_bioevent convert assets/demo/train -o corpus/demo.spacy --overwrite"]
    no_skip: true

  - name: demo-train
    script: ["${vars.step} demo corpus/demo.spacy assets/demo/treebank.conllu training/demo"]
    no_skip: true

  - name: demo-evaluate
    script:
      - "python -m spacy_bioevent extract assets/demo/devel --model training/demo --to a2 -o metrics/demo --overwrite"
      - "python -m spacy_bioevent evaluate assets/demo/devel metrics/demo"
    no_skip: true

  - name: demo-package
    script: ["python -m spacy package training/demo packages --name bioevent_demo --build none --force"]
    no_skip: true
