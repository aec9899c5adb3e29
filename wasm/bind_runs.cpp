// Whole runs, and what can be done with their files.
#include "api/released.h"
#include "api/run.h"
#include "api/votes.h"
#include "formats/csv.h"
#include "report/report.h"
#include "wasm/pending.h"
#include "wasm/requests.h"
#include "wasm/results.h"

namespace pate::js {
namespace {

val prepare_run_job(const Fields& fields) {
  drop_held();
  return hold(prepare_run(request_of(jobs::kRun, fields), fields.context()), [](const Run& run) {
    val result = outcome_out(run.outcome);
    result.set("report", write_report(*run.job, run.outcome, as_field));
    return result;
  });
}

val run_job(const Fields& fields) {
  prepare_run_job(fields);
  return announce_and_execute(fields);
}

val predict_rows(const Fields& fields) {
  const Predicted found = predict(request_of(jobs::kPredict, fields), fields.context());
  return object(
      {{"labels", list(found.predictions.labels, [&](int label) { return from(found.classes.name(label)); })},
       {"confidences", found.predictions.confidences}});
}

val read_picture(const Fields& fields) {
  Reader reader = fields.file("model");
  const Model model = read_model(reader);
  const auto* encoder = std::get_if<ImageEncoder>(&model.features.encoder);
  if (encoder == nullptr) refuse("model_not_for_pictures", "this model reads tables, not pictures");
  const Images picture{encoder->shape, fields.pixels("pixels", encoder->shape.size())};
  const Matrix chances = model.mlp.probabilities(model.features.of(picture, indices(1)));
  return object({{"label", row_argmax(chances, model.classes().count()).front()},
                 {"probabilities", std::span(chances.data(), model.classes().count())}});
}

val columns(const Fields& fields) {
  Reader reader = fields.file("table");
  return from(naming(reader.name(), [&] { return CsvReader(reader).names(); }));
}

val analyze_votes_file(const Fields& fields) {
  const auto [analysis, delta, unit, queries] = analyze(request_of(jobs::kAnalyze, fields), fields.context());
  return object({{"epsilon", analysis.epsilon},
                 {"delta", delta},
                 {"unit", unit},
                 {"queries", queries},
                 {"paperYear", analysis.paper_year},
                 {"dataIndependent", analysis.data_independent},
                 {"dataDependent", analysis.data_dependent},
                 {"expectedAnswers", analysis.expected_answers}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(runs) {
  bind_job<prepare_run_job>("prepareRun");
  bind_job<run_job>("run");
  bind_job<predict_rows>("predict");
  bind_job<analyze_votes_file>("analyzeVotes");
  bind<read_picture>("readPicture", {"model", "pixels"});
  bind<columns>("columns", {"table"});
}

}  // namespace pate::js
