#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>

#include "../entropy/entropy.h"

namespace {

// So that a case draws the same noise alone as among the others.
struct EntropyRestarter : doctest::IReporter {
  explicit EntropyRestarter(const doctest::ContextOptions&) {}

  void test_case_start(const doctest::TestCaseData&) override { pate::test::restart_entropy(); }
  void report_query(const doctest::QueryData&) override {}
  void test_run_start() override {}
  void test_run_end(const doctest::TestRunStats&) override {}
  void test_case_reenter(const doctest::TestCaseData&) override {}
  void test_case_end(const doctest::CurrentTestCaseStats&) override {}
  void test_case_exception(const doctest::TestCaseException&) override {}
  void subcase_start(const doctest::SubcaseSignature&) override {}
  void subcase_end() override {}
  void log_assert(const doctest::AssertData&) override {}
  void log_message(const doctest::MessageData&) override {}
  void test_case_skipped(const doctest::TestCaseData&) override {}
};

DOCTEST_REGISTER_LISTENER("entropy", 1, EntropyRestarter);

}  // namespace
