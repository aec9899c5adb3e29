#include "api/inputs.h"

#include <charconv>

#include "data/checks.h"
#include "data/labelled_files.h"

namespace pate {
namespace {

// The files of a data set laid out as MNIST is, in the order that a host gives them.
enum DatasetFile : std::uint8_t { kTrainImages, kTrainLabels, kTestImages, kTestLabels };

std::optional<Reader> open_if_given(const Request& request, OptionName name) {
  return request.has(name) ? std::optional(request.input(name).open()) : std::nullopt;
}

// Of its test set, the first nine tenths are public, without their labels, and the rest is for testing.
Job read_dataset(const Request& request) {
  const std::vector<Input> files = request.inputs("dataset");
  const Reading reading = reading_in(request);
  const Classes classes = request.has("classes") ? classes_in(request) : Classes::parse("10");
  Reader for_shape = files.at(kTestImages).open();
  const PublicRecords whole = read_public(for_shape, reading);
  if (!whole.holds_images()) refuse("dataset_not_images", "{}: it does not hold images", for_shape.name());
  Reader image_reader = files.at(kTestImages).open();
  Reader label_reader = files.at(kTestLabels).open();
  const TestRecords labelled = read_test(image_reader, &label_reader, whole, classes, reading);

  const auto& images = std::get<Images>(labelled.records);
  const int public_rows = images.count() / 10 * 9;
  TestRecords test{images.select(indices(images.count() - public_rows, public_rows)),
                   {labelled.labels.begin() + public_rows, labelled.labels.end()}};
  return {settings_in(request), classes, PublicRecords::of(images.select(indices(public_rows))),
          std::move(test)};
}

PublicRecords read_pool(const Request& request, const Context& context) {
  if (auto schema = open_if_given(request, "schema")) return read_public_schema(*schema, reading_in(request));
  const Input pool = request.input("public");
  if (request.has("private") && !pool.path.empty() && pool.path == request.input("private").path)
    refuse("same_file", "{@private} and {@public} are the same file, and public rows get no protection");
  Reader reader = pool.open();
  return read_public(reader, reading_in(request), context);
}

Allowed allowed_in(const Request& request) {
  constexpr std::array<std::pair<std::string_view, bool Allowed::*>, 5> kChecks{
      {{"noise", &Allowed::noise},
       {"overlap", &Allowed::overlap},
       {"absent-class", &Allowed::absent_class},
       {"lost-column", &Allowed::lost_column},
       {"totals", &Allowed::totals}}};
  Allowed allowed{.per_record = request.flag("per_record") || !request.takes("per_record"),
                  .totals = !request.takes("allow")};
  for (const std::string& name : request.texts("allow")) {
    const auto* check = std::find_if(kChecks.begin(), kChecks.end(),
                                     [&](const auto& known) { return known.first == fold(name); });
    if (check == kChecks.end())
      refuse("no_such_check", "{@allow} takes noise, overlap, absent-class, lost-column and totals, not {:q}",
             name);
    allowed.*check->second = true;
  }
  return allowed;
}

Input input_of_records(const Request& request) {
  return request.has("dataset") ? request.inputs("dataset").at(kTrainImages) : request.input("private");
}

// The guarantee is per teacher, so it is false if the table is the wrong way round.
void check_orientation(const VotesFile& file, const Request& request, const Context& context) {
  if (file.provenance || !file.teachers) return;
  const Message shape = say("votes_shape", "{:#teacher} (rows) by {:#query|queries} (columns)",
                            *file.teachers, file.votes.queries());
  if (*file.teachers <= file.votes.queries() || request.has("teachers")) {
    context.note(say("votes_read", "Read {} from {}.", shape, file.name));
    return;
  }
  const Message doubt = say("votes_transposed",
                            "{} reads as {}. If it is the other way round, transpose it; if not, confirm the "
                            "number with {@teachers}.",
                            file.name, shape);
  if (request.job() != jobs::kAnalyze) throw InputError(doubt);
  context.warn(doubt);
}

}  // namespace

Settings settings_in(const Request& request) {
  Settings settings{.classic = request.text("recipe") == "classic",
                    .teachers = request.whole("teachers"),
                    .queries = request.whole("queries"),
                    .baseline = request.flag("baseline")};
  if (request.takes("epsilon")) settings.epsilon = request.number("epsilon");
  if (request.takes("delta")) settings.delta = request.number("delta");
  if (request.has("method")) settings.method = method_named(request.text("method"));
  if (request.has("mechanism")) {
    // Each kind has its own name for the noise on a count, and only that one can be given.
    settings.mechanism = {mechanism_named(request.text("mechanism")),
                          request.number("sigma") + request.number("scale") + request.number("sigma2"),
                          request.number("threshold"), request.number("sigma1")};
  }
  if (settings.classic && request.has("epsilon"))
    refuse("classic_has_no_epsilon", "the classic recipe fixes its noise, so it takes no {@epsilon}");
  const bool noise_is_given = settings.mechanism && settings.mechanism->scale > 0;
  settings.stops_if_swamped = (request.job() & (jobs::kRun | jobs::kLabel | jobs::kPlan)) != 0 &&
                              !noise_is_given && !allowed_in(request).noise;
  validate(settings);
  return settings;
}

Reading reading_in(const Request& request) {
  Reading reading{.ignore = request.texts("ignore"),
                  .group_by = request.text("group_by"),
                  .drop_other_labels = request.text("other_labels") == "drop",
                  .allowed = allowed_in(request),
                  .could_group = request.takes("group_by")};
  if (request.job() == jobs::kTeach) reading.sketch_size = Sketch::kForVotes;
  if (request.takes("label")) reading.label = request.text("label");
  if (request.has("decimal"))
    reading.spelling.decimal = request.text("decimal") == "point" ? DecimalMark::kPoint : DecimalMark::kComma;
  if (request.has("date_order"))
    reading.spelling.dates =
        request.text("date_order") == "dmy" ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
  if (const std::vector<double> range = request.numbers("pixel_range"); !range.empty())
    reading.pixel_range = {range[0], range[1]};
  return reading;
}

Classes classes_in(const Request& request) {
  if (!request.has("classes"))
    refuse("classes_required",
           "list the possible labels with {@classes}. They are never read from private data");
  return Classes::parse(request.text("classes"));
}

Secret secret_in(const Request& request) {
  if (!request.has("seed")) return Secret();
  const std::string text = request.text("seed");
  std::uint64_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (error != std::errc() || end != text.data() + text.size())
    refuse("seed_form", "{@seed} must be a whole number from 0 to 2^64 - 1");
  return Secret(seed);
}

Job read_job(const Request& request, const Context& context) {
  context.progress("read", 0);
  if (request.has("dataset")) return read_dataset(request);
  if (!request.has("public") && !request.has("schema"))
    refuse("pool_required", "give public rows with {@public}, or the columns' ranges with {@schema}");
  Job job{settings_in(request), classes_in(request), read_pool(request, context)};
  if (auto test = open_if_given(request, "test")) {
    auto labels = open_if_given(request, "test_labels");
    job.test = read_test(*test, labels ? &*labels : nullptr, job.pool, job.classes(), reading_in(request));
    if (job.test->rows_left_out > 0)
      context.warn(say("test_rows_left_out",
                       "The accuracy leaves out {:#row} of the test file, with no label among {@classes}.",
                       job.test->rows_left_out));
  }
  return job;
}

Source source_of_records(const Request& request, Sketch sketch) {
  return {input_of_records(request), std::move(sketch)};
}

PrivateRecords read_records(const Request& request, const Job& job, const Context& context) {
  Reader reader = input_of_records(request).open();
  auto labels = request.has("dataset") ? request.inputs("dataset").at(kTrainLabels).open()
                                       : open_if_given(request, "private_labels");
  PrivateRecords records =
      read_private(reader, labels ? &*labels : nullptr, &job.pool, job.target, reading_in(request));
  check_records(records, job.pool, job.target, reading_in(request), context);
  return records;
}

VoteSum read_vote_sum(const Request& request, const Classes& classes, const Context& context) {
  std::optional<Layout> layout;
  if (request.has("layout"))
    layout = request.text("layout") == "counts" ? Layout::kCounts : Layout::kPredictions;
  VoteSum sum;
  for (const Input& input : request.inputs("votes")) {
    Reader reader = input.open();
    VotesFile file = read_votes(reader, classes, layout);
    check_orientation(file, request, context);
    sum.add(std::move(file), allowed_in(request));
  }
  sum.require_made_with(request.text("group_by"), request.whole("teachers"));
  return sum;
}

std::vector<Source> sources_of_votes(const Request& request, const VoteSum& votes) {
  std::vector<Source> sources;
  for (const Input& input : request.inputs("votes")) {
    const VoteSum::Part& part = votes.parts().at(sources.size());
    sources.push_back({input, part.sketch, part.provenance ? part.provenance->path : ""});
  }
  return sources;
}

void fit_to_pool(VoteSum& votes, const Request& request, const PublicRecords& pool) {
  Reading reading = reading_in(request);
  // pate teach has checked the names against the private file too.
  if (votes.unit() == unit::kTeacher) check_ignored(reading, pool);
  if (!votes.is_of_format_1() || pool.holds_images()) return;
  reading.as_format_1 = true;
  Reader reader = request.input("public").open();
  votes.migrate(read_public(reader, reading), pool);
}

LedgerUnit unit_of(const VoteSum& votes) {
  const auto& provenance = votes.parts().front().provenance;
  return {votes.unit(), votes.unit() == unit::kPerson && provenance ? provenance->group_by : ""};
}

}  // namespace pate
