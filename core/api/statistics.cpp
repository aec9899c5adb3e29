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

                    .column = request.text("column"),
                    .reading = reading_in(request)};
  if (request.has("classes")) question.classes = classes_in(request);
  if (const std::vector<double> bounds = request.numbers("bounds"); !bounds.empty())
    std::tie(question.low, question.high) = std::pair(bounds[0], bounds[1]);
  return question;
}

Answers answers_in(const Request& request, const Classes& classes) {
  Reader reader = request.input("file").open();
  return read_answers(reader, request.text("column"), classes, reading_in(request));
}

}  // namespace

Prepared<Answered> prepare_query(const Request& request, const Context& context) {
  return Prepared<Answered>::from(request, context, [&](const Context& listening) -> Prepared<Answered> {
    Reader reader = request.input("file").open();
    const auto statistic = std::make_shared<const Statistic>(question_in(request), reader, listening);
    const Bill bill{concat("query ", name_of(statistic->question().kind)),
                    statistic->unit(),
                    {{request.input("file"), statistic->sketch()}}};
    return {{bill, {statistic->budget()}, Secret(), {}},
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
    Answers answers = answers_in(request, classes);
    if (answers.randomized_at)
      refuse("randomized_twice", "{}: its answers are already randomized", request.input("file").name);
    const Bill bill{"survey randomize", unit::kRespondent, {{request.input("file"), answers.sketch}}};
    return {{bill, {Budget::pure(request.number("epsilon"), protocol.charge())}, Secret(), {}},
            [=, labels = std::move(answers.labels), column = request.text("column")](
                const Reservation&, auto curator, const Context&) {
              return Randomized{randomize_answers(labels, column, classes, *curator),
                                curator->guarantee(unit::kRespondent, "randomized response")};
            }};
  });
}

Estimated estimate_survey(const Request& request) {
  request.require_whole();
  const Classes classes = classes_in(request);
  const Answers answers = answers_in(request, classes);
  // The file gives it rounded.
  const double given = request.number("epsilon");
  const double epsilon =
      std::abs(answers.randomized_at.value_or(given) / given - 1) < 1e-9 ? given : *answers.randomized_at;
  if (request.has("epsilon") && std::abs(given / epsilon - 1) > 0.01)
    refuse("survey_other_epsilon", "the file says that it was randomized at ε = {}. Leave {@epsilon} out",
           epsilon);
  const bool is_assumed = !answers.randomized_at && !request.has("epsilon");
  return {classes, estimate_shares(answers.labels, classes, epsilon, is_assumed), std::ssize(answers.labels),
          epsilon};
}

}  // namespace pate
