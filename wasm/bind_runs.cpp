// Whole runs, and what can be done with their files.
#include "base/errors.h"
#include "formats/csv.h"
#include "report/report.h"
#include "wasm/jobs.h"

namespace pate::js {
namespace {

val run_job(const Request& request) {
  const Options options = options_in(request);
  const Context context = request.context();
  context.progress("read", 0);
  Job job = job_in(request);
  job.options = options;
  const PrivateRecords records = records_in(request, job);
  announce(request, reserve(job), records);
  const Outcome outcome = run(job, records, Secret(), context);
  val result = outcome_out(outcome);
  result.set("report", write_report(job, outcome));
  return result;
}

Model model_in(const Request& request) {
  Reader reader = request.file("model");
  return read_model(reader);
}

val predict(const Request& request) {
  const Model model = model_in(request);
  Reader reader = request.file("rows");
  const Predictions found = model.predict(read_unlabelled(reader, model.features.encoder, {}));
  return object({{"labels", list(found.labels, [&](int label) { return from(model.classes.name(label)); })},
                 {"confidences", found.confidences}});
}

val read_picture(const Request& request) {
  const Model model = model_in(request);
  const auto* encoder = std::get_if<ImageEncoder>(&model.features.encoder);
  if (encoder == nullptr) refuse("this model reads tables, not pictures");
  const Images picture{encoder->shape, request.pixels("pixels", encoder->shape.size())};
  const Matrix chances = model.mlp.probabilities(model.features.of(picture, indices(1)));
  return object({{"label", row_argmax(chances, model.classes.count()).front()},
                 {"probabilities", std::span(chances.data(), model.classes.count())}});
}

val columns(const Request& request) {
  Reader reader = request.file("table");
  return from(naming(reader.name(), [&] { return CsvReader(reader).names(); }));
}

val analyze(const Request& request) {
  const Classes classes = Classes::parse(request.text("classes"));
  const auto layout =
      request.has("layout") ? std::optional(layout_named(request.text("layout"))) : std::nullopt;
  Reader reader = request.file("votes");
  VoteSum sum;
  sum.add(read_votes(reader, classes, layout));
  const double delta = request.number("delta", Options().delta);
  const VoteAnalysis analysis = analyze_votes(sum.votes(), mechanism_in(request), delta);
  return object({{"epsilon", analysis.epsilon},
                 {"delta", delta},
                 {"unit", sum.unit()},
                 {"queries", sum.votes().queries()},
                 {"paperYear", analysis.paper_year},
                 {"dataIndependent", analysis.data_independent},
                 {"dataDependent", analysis.data_dependent},
                 {"expectedAnswers", analysis.expected_answers}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(runs) {
  bind<run_job>("run");
  bind<predict>("predict");
  bind<read_picture>("readPicture");
  bind<columns>("columns");
  bind<analyze>("analyzeVotes");
}

}  // namespace pate::js
