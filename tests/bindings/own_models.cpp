// Models of a user's, on kinds of space that ours lack. Each value says where it is.
#include <gnomon/bindings/offer_model.hpp>
#include <gnomon/gnomon.hpp>

namespace gnomon::test {
namespace {

const auto place_code = [](const XYZPoint<double>& p) { return p.x + 100 * p.y + 10000 * p.z; };

struct FromUpstream {
  static constexpr int reach = 1;

  template <class Grid, class C>
  GNOMON_INLINE double operator()(int i, int j, int k, const Grid&, const C& c) const {
    return c(i - 1, j, k);
  }
};

// A step moves the tracer one cell along x, which reads its halo.
class Channel final : public Model {
 public:
  explicit Channel(const Communicator& comm)
      : m_grid(GridAxis::periodic(0, 6, 6), GridAxis::bounded(0, 4, 4), GridAxis::bounded(0, 3, 3),
               comm) {
    add_state(m_tracer, "K");
    add_state(make_field(m_grid.at(loc::cfc), place_code, "v"), "m s-1");
  }

  void step(double, double) override {
    assign(m_spare, kernel(m_grid, FromUpstream{}, m_tracer));
    assign(m_tracer, m_spare);
  }

 private:
  RectilinearGrid<double> m_grid;
  Field<double, RectilinearGrid<double>> m_tracer = make_field(m_grid, place_code, "c"),
                                         m_spare = similar(m_tracer);
};

driver::ModelDefinition definition() {
  driver::RunOptions only;
  only.test_case = "Shift";
  return {"channel", {only}, [](const driver::Inputs& inputs) {
            return std::make_unique<Channel>(inputs.comm);
          }};
}

[[maybe_unused]] const bool is_offered = offer_model(definition());

}  // namespace
}  // namespace gnomon::test
