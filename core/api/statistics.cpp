#include "api/statistics.h"

#include "api/inputs.h"
#include "statistics/survey.h"

namespace pate {
namespace {

Question::Kind kind_of(Jobs job) {
  if (job == jobs::kCount) return Question::Kind::kCount;
  if (job == jobs::kHistogram) return Question::Kind::kHistogram;
  return job == jobs::kMean ? Question::Kind::kMean : Question::Kind::kTop;
}

Question question_in(const Request& request) {
  Question question{.kind = kind_of(request.job()),
                    .epsilon = request.number("epsilon"),
                    .where = request.texts("where"),
                    .group_by = request.text("group_by"),
                    .column = request.text("column"),
                    .decimal = reading_in(request).spelling.decimal};
  if (request.has("classes")) question.classes = classes_in(request);
  if (const std::vector<double> bounds = request.numbers("bounds"); !bounds.empty())
    std::tie(question.low, question.high) = std::pair(bounds[0], bounds[1]);
  return question;
}

std::vector<int> answers_in(const Request& request, const Classes& classes) {
  Reader reader = request.input("file").open();
  return read_answers(reader, request.text("column"), classes);
}

}  // namespace

Prepared<Answered> prepare_query(const Request& request, const Context& context) {
  return Prepared<Answered>::from(request, context, [&](const Context& listening) -> Prepared<Answered> {
    Reader reader = request.input("file").open();
    const auto statistic = std::make_shared<const Statistic>(question_in(request), reader, listening);
    return {concat("query ", name_of(statistic->question().kind)),
            statistic->unit(),
            {{request.input("file")}},
            {statistic->budget()},
            Secret(),
            [statistic](const Reservation&, auto curator, const Context&) {
              return Answered{statistic->question(), statistic->answer(*curator),
                              curator->guarantee(statistic->unit(), "laplace")};
            }};
  });
}

Prepared<Randomized> prepare_survey(const Request& request, const Context& context) {
  return Prepared<Randomized>::from(request, context, [&](const Context&) -> Prepared<Randomized> {
    const Classes classes = classes_in(request);
    const RandomizedResponse protocol(classes.count(), request.number("epsilon"));
    return {"survey randomize",
            unit::kRespondent,
            {{request.input("file")}},
            {Budget::pure(request.number("epsilon"), protocol.charge())},
            Secret(),
            [=, answers = answers_in(request, classes), column = request.text("column")](
                const Reservation&, auto curator, const Context&) {
              return Randomized{randomize_answers(answers, column, classes, protocol, *curator),
                                curator->guarantee(unit::kRespondent, "randomized response")};
            }};
  });
}

Estimated estimate_survey(const Request& request) {
  request.require_whole();
  const Classes classes = classes_in(request);
  const double epsilon = request.number("epsilon");
  const std::vector<int> answers = answers_in(request, classes);
  return {classes, estimate_shares(answers, classes, RandomizedResponse(classes.count(), epsilon)),
          std::ssize(answers), epsilon};
}

}  // namespace pate
