// Thinks until the clock shows 45 ms, as contest programs do.
#include <bits/stdc++.h>
using namespace std;
using namespace std::chrono;

int main() {
    const vector<string> moves{"up", "down", "left", "right"};
    mt19937 random(1);
    for (string view; getline(cin, view);) {
        auto start = steady_clock::now();
        priority_queue<unsigned> best;
        while (steady_clock::now() - start < milliseconds(45)) {
            for (int tried = 0; tried < 1000; tried++) best.push(random());
            while (best.size() > 100) best.pop();
        }
        cerr << duration_cast<milliseconds>(steady_clock::now() - start).count() << " ms\n";
        cout << moves[random() % 4] << endl;
    }
}
