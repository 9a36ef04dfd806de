#include <gnomon/expression/shared.hpp>

namespace gnomon::detail {

void fail_on_like_shared_values(const std::string& first, const std::string& second) {
  fail("shared: \"", first, "\" and \"", second, "\" are two shared values of one type in one ",
       "kernel. Number them, as in shared<1>(x), or if they are the same, call shared once.");
}

}  // namespace gnomon::detail
