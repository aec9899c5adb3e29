#pragma once

#include "native/commands/commands.h"

namespace pate {

struct Command {
  std::string_view parent;
  std::string_view name;
  std::string_view summary;
  std::string_view examples;  // one a line
  Jobs job = 0;               // none if it only holds other commands
  void (*run)(const Request&) = nullptr;
};

// In the order that --help lists them.
inline constexpr auto kCommands = std::to_array<Command>({
    {"", "run", "Train a private model, and label the public rows",
     "pate run --dataset mnist --epsilon 0.1\n"
     "pate run --dataset mnist --recipe classic\n"
     "pate run --private private.csv --public public.csv --label income \\\n    --classes '<=50K,>50K'\n"
     "pate run --private x.npy --private-labels y.npy --public pool.npy \\\n    --classes 10\n"
     "pate run --votes site-*.safetensors --public public.csv --classes yes,no",
     jobs::kRun, commands::run},
    {"", "plan", "Show what a run would do; spends nothing",
     "pate plan --records 60000 --classes 10 --epsilon 0.1\n"
     "pate plan --records 5000 --classes 2 --data table",
     jobs::kPlan, commands::plan},
    {"", "verify", "Recompute a release's guarantee from its charges",
     "pate verify pate-out/release/privacy.json", jobs::kVerify, commands::verify},
    {"", "predict", "Label new rows with a released model",
     "pate predict pate-out/release/student.safetensors new.csv > predictions.csv", jobs::kPredict,
     commands::predict},
    {"", "teach", "Train one site's teachers, and save their votes",
     "pate teach --private site.csv --public public.csv --label outcome \\\n"
     "    --classes well,ill --teachers 100 --out site.safetensors",
     jobs::kTeach, commands::teach},
    {"", "label", "Turn votes into noisy labels, until the budget ends",
     "pate label votes.npy --layout predictions --classes 10 --epsilon 4", jobs::kLabel, commands::label},
    {"", "analyze", "Show what answering votes would cost; spends nothing",
     "pate analyze votes.npy --layout predictions --classes 10 \\\n    --mechanism laplace --scale 20",
     jobs::kAnalyze, commands::analyze},
    {"", "survey", "Randomize answers, and estimate the true shares",
     "pate survey randomize answers.csv --column smokes --classes yes,no > safe.csv\n"
     "pate survey estimate safe.csv --column smokes --classes yes,no"},
    {"survey", "randomize", "Print the column alone, with each answer randomized",
     "pate survey randomize answers.csv --column smokes --classes yes,no > safe.csv", jobs::kRandomize,
     commands::randomize},
    {"survey", "estimate", "Estimate the true shares from randomized answers",
     "pate survey estimate safe.csv --column smokes --classes yes,no", jobs::kEstimate, commands::estimate},
    {"", "query", "One private statistic of a CSV file",
     "pate query count patients.csv --epsilon 0.5 --where outcome=ill\npate query mean --help"},
    {"query", "count", "How many rows, or people",
     "pate query count patients.csv --epsilon 0.5 --where outcome=ill", jobs::kCount, commands::query},
    {"query", "histogram", "How many in each class",
     "pate query histogram patients.csv --epsilon 0.5 --column sex --classes f,m", jobs::kHistogram,
     commands::query},
    {"query", "mean", "The mean of a column, within stated bounds",
     "pate query mean patients.csv --epsilon 0.5 --column age --bounds 0,100", jobs::kMean, commands::query},
    {"query", "top", "The commonest class, and nothing else",
     "pate query top patients.csv --epsilon 0.5 --column blood --classes a,b,ab,o", jobs::kTop,
     commands::query},
    {"", "ledger", "Show what has been spent, and what is left",
     "pate ledger\npate ledger patients.csv\npate ledger patients.csv --apart-from other.csv", jobs::kLedger,
     commands::ledger},
    {"", "serve", "Serve the web page on this machine", "pate serve\npate serve --port 8080", jobs::kServe,
     commands::serve},
    {"", "audit", "Attack models, and test each mechanism's ε",
     "pate audit mechanisms\npate audit membership\npate audit inversion"},
    {"audit", "mechanisms", "Bound each mechanism's ε from below, by running it",
     "pate audit mechanisms\npate audit mechanisms --epsilon 2 --trials 1000000\n"
     "pate audit mechanisms --fault half-noise",
     jobs::kMechanisms, commands::audit_mechanisms},
    {"audit", "membership", "Tell from a model which images it was trained on",
     "pate audit membership\npate audit membership --epsilon 0.5 --members 2000 --json", jobs::kMembership,
     commands::audit_membership},
    {"audit", "inversion", "Redraw a secret picture from the models trained on it",
     "pate audit inversion\npate audit inversion --epsilon 8 --runs 20 --out leak.png", jobs::kInversion,
     commands::audit_inversion},
});

}  // namespace pate
